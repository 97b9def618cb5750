import * as tf from '@tensorflow/tfjs-core';
import { Distinct, joined, range } from '../arrays';
import { transpose, type Sparse } from '../graph/sparse';
import { ops } from './backends';
import type { Picked } from './operations/contract';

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
    return tf.customGrad(() => ({
      value: ops.spmm(bags, this.table),
      gradFunc: (dy: tf.Tensor2D) => {
        this.reads.push({ bags, gradient: tf.keep(tf.clone(dy)) });
        return tf.scalar(0);
      },
    }))(this.anchor);
  }

  /** The gradient since it was last taken, by distinct row. Taking it clears it. */
  takeGradient(): { rows: Int32Array; gradient: tf.Tensor2D } | undefined {
    const reads = this.reads.splice(0);
    const { values: rows, places } = this.touched.of(joined(...reads.map(({ bags }) => bags.columns)));
    let [end, total] = [0, undefined as tf.Tensor2D | undefined];
    for (const { bags, gradient } of reads) {
      const columns = places.subarray(end, (end += bags.columns.length));
      const earlier = total;
      total = tf.tidy(() => {
        const part = ops.spmm(transpose({ ...bags, columns }, rows.length), gradient);
        return earlier ? tf.add<tf.Tensor2D>(earlier, part) : part;
      });
      tf.dispose([gradient, earlier]);
    }
    return total && rows.length > 0 ? { rows, gradient: total } : undefined;
  }
}
