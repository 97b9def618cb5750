// Short names for what the models' equations need, on the engine's operations.
import * as tf from '@tensorflow/tfjs-core';
import { range } from '../../arrays';
import { ops } from '../../engine/backends';
import { column, picked, type Activation, type Rows } from '../../engine/operations/contract';
import { averaging, type Sparse } from '../../graph/sparse';

type Matrix = tf.Tensor2D;

export function whole(rows: Rows): Matrix {
  const { source, index } = picked(rows);
  return index ? ops.gather({ source, index }) : source;
}

export const plus = (...addends: Rows[]): Matrix => ops.affine({ addends });
export const times = <Value extends tf.Tensor>(x: Value, factor: number): Value => tf.mul(x, factor);
export const activate = (activation: Activation, ...addends: Rows[]): Matrix => ops.affine({ addends, activation });

export function minus(a: Rows, b: Rows): Matrix {
  const { source, index } = picked(b);
  return plus(a, { source: times(source, -1), index });
}

/** Each row times its own factor. */
export function scaleRows(x: Rows, factors: Float32Array | Matrix): Matrix {
  const { source, index: columns = range(source.shape[0]) } = picked(x);
  const each = { offsets: range(columns.length + 1), columns };
  return factors instanceof Float32Array
    ? ops.spmm({ ...each, weights: factors }, source)
    : ops.weightedSums(each, factors, source);
}

/** As one row. */
export function meanRow(x: Matrix): Matrix {
  return ops.spmm(averaging({ offsets: Int32Array.of(0, x.shape[0]), columns: range(x.shape[0]) }), x);
}

/** Softmax attention: each segment's sum of its values, weighted by the entries' logits. */
export function attentionPool(segments: Sparse, logits: Matrix, values: Matrix): Matrix {
  return ops.weightedSums(segments, ops.softmaxWithin(logits, segments.offsets), values);
}

/** The segments of rows that already stand in order. */
export const inOrder = ({ offsets, columns }: Sparse): Sparse => ({ offsets, columns: range(columns.length) });

export const total = (...terms: tf.Scalar[]): tf.Scalar =>
  terms.length > 0 ? terms.reduce((a, b) => tf.add(a, b)) : tf.scalar(0);
export const squares = (...parts: Rows[]): tf.Scalar => total(...parts.map((part) => ops.sumSquares(whole(part))));
export const meanSquare = (x: Matrix): tf.Scalar => times(ops.sumSquares(x), 1 / x.shape[0]);

/** Σ (x − target)² of a column. */
export const squaredError = (x: Matrix, targets: Float32Array): tf.Scalar =>
  squares(plus(x, column(targets.map((value) => -value))));

/** The mean of −ln σ(x) over a column. */
export function meanLogLoss(x: Matrix): tf.Scalar {
  return ops.bprLoss(ops.affine({ products: [[x, tf.tensor2d([[1, 0]])]] }));
}

/** Σ weight · ‖row‖² */
export function weightedSquares(rows: Rows, count: number, weightOf: (row: number) => number): tf.Scalar {
  const { source, index } = picked(rows);
  const weights = new Float32Array(source.shape[0]);
  for (let row = 0; row < count; row++) weights[index ? index[row] : row] += weightOf(row);
  return ops.sumSquares(source, weights);
}
