import * as tf from '@tensorflow/tfjs-core';
import { Distinct, joined, range } from '../arrays';
import type { Sparse } from '../graph/sparse';
import { ops } from './backends';
import { pick, type Picked } from './operations/contract';

/** A table whose gradient covers only the rows that a step has read. */
export class Embedding {
  private readonly touched: Distinct;
  private readonly reads: { bags: Sparse; isPlain: boolean; gradient: tf.Tensor2D }[] = [];

  /** Reads hang on the scalar `anchor` instead of the table, so that autodiff never builds a table-sized gradient. */
  constructor(
    readonly table: tf.Variable<tf.Rank.R2>,
    private readonly anchor: tf.Variable,
  ) {
    this.touched = new Distinct(table.shape[0]);
  }

  rows(index: Int32Array): tf.Tensor2D {
    return this.read({ offsets: range(index.length + 1), columns: index }, true);
  }

  all(): tf.Tensor2D {
    return this.rows(range(this.table.shape[0]));
  }

  /** The same rows, with each distinct one read once. */
  picked(index: Int32Array): Required<Picked> {
    const { values, places } = this.touched.of(index);
    return { source: this.rows(values), index: places };
  }

  /** For each bag, the weighted sum of the rows that it names. */
  sums(bags: Sparse): tf.Tensor2D {
    return this.read(bags, false);
  }

  /** The gradient since it was last taken, by distinct row. Taking it clears it. */
  takeGradient(): { rows: Int32Array; gradient: tf.Tensor2D } | undefined {
    const reads = this.reads.splice(0);
    if (reads.length === 0) return undefined;
    const { values: rows, places } = this.touched.of(joined(...reads.map(({ bags }) => bags.columns)));
    let end = 0;
    const parts = reads.map(({ bags, gradient }): [Sparse, tf.Tensor2D] => [
      { ...bags, columns: places.subarray(end, (end += bags.columns.length)) },
      gradient,
    ]);
    // One plain read of distinct rows is its own gradient.
    const isOwn = reads.length === 1 && reads[0].isPlain && rows.length === places.length;
    const taken =
      rows.length > 0 ? { rows, gradient: isOwn ? tf.clone(parts[0][1]) : ops.spread(parts, rows.length) } : undefined;
    tf.dispose(reads.map(({ gradient }) => gradient));
    return taken;
  }

  private read(bags: Sparse, isPlain: boolean): tf.Tensor2D {
    return tf.customGrad(() => ({
      value: isPlain ? ops.gather(pick(this.table, bags.columns)) : ops.spmm(bags, this.table),
      gradFunc: (dy: tf.Tensor2D) => {
        this.reads.push({ bags, isPlain, gradient: tf.keep(tf.clone(dy)) });
        return tf.scalar(0);
      },
    }))(this.anchor);
  }
}
