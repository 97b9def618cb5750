import * as tf from '@tensorflow/tfjs-core';
import { Distinct, range } from '../arrays';
import { transpose, type Sparse } from '../graph/sparse';
import { ops } from './backends';
import { pick, type Picked } from './operations/contract';

/** A table whose gradient covers only the rows that a step has read. */
export class Embedding {
  private readonly touched: Distinct;
  private readonly reads: { bags: Sparse; gradient: tf.Tensor2D }[] = [];

  /** Reads hang on the scalar `anchor` instead of the table, so that autodiff never builds a table-sized gradient. */
  constructor(
    readonly table: tf.Variable<tf.Rank.R2>,
    private readonly anchor: tf.Variable,
  ) {
    this.touched = new Distinct(table.shape[0]);
  }

  rows(index: Int32Array): tf.Tensor2D {
    return this.sums({ offsets: range(index.length + 1), columns: index });
  }

  /** The same rows, with each distinct one read once. */
  picked(index: Int32Array): Picked {
    const places = index.map((row) => this.touched.placeOf(row));
    return pick(this.rows(this.touched.drain()), places);
  }

  /** For each bag, the weighted sum of the rows that it names. */
  sums(bags: Sparse): tf.Tensor2D {
    return tf.customGrad(() => ({
      value: ops.spmm(bags, this.table),
      gradFunc: (dy: tf.Tensor2D) => {
        this.reads.push({ bags, gradient: tf.keep(tf.clone(dy)) });
        return tf.scalar(0);
      },
    }))(this.anchor);
  }

  /** The gradient of the last backward pass, by distinct row. Taking it clears it. */
  takeGradient(): { rows: Int32Array; gradient: tf.Tensor2D } | undefined {
    const reads = this.reads.splice(0);
    const renumbered = reads.map(({ bags }) => ({
      ...bags,
      columns: bags.columns.map((row) => this.touched.placeOf(row)),
    }));
    const rows = this.touched.drain();
    const parts = reads.map(({ gradient }, i) => ops.spmm(transpose(renumbered[i], rows.length), gradient));
    for (const { gradient } of reads) gradient.dispose();
    return rows.length > 0 ? { rows, gradient: parts.reduce((a, b) => tf.add(a, b)) } : undefined;
  }
}
