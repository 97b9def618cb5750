import * as tf from '@tensorflow/tfjs-core';
import { joined } from '../../arrays';
import { entryRows, fromRows, type Sparse } from '../../graph/sparse';
import type { Scorer } from '../contract';

/** Pairs in one pass through a network: few enough that its layers stay in cache. */
const PAIRS_AT_ONCE = 2048;

/** [users, items] */
export async function scoreEach(
  scorer: Pick<Scorer, 'score'>,
  users: Int32Array,
  items: Int32Array,
): Promise<tf.Tensor2D> {
  return tf.tensor2d(
    await scorer.score(
      users,
      fromRows(users.length, () => items),
    ),
    [users.length, items.length],
  );
}

/** Scores all entries of `candidates`, a slice at a time. `score` gets each pair's row and item. */
export async function scorePairs(
  candidates: Sparse,
  score: (rows: Int32Array, items: Int32Array) => tf.Tensor2D,
  atOnce = PAIRS_AT_ONCE,
): Promise<Float32Array> {
  const rows = entryRows(candidates.offsets);
  const slices: tf.Tensor2D[] = [];
  for (let first = 0, end = atOnce; first < rows.length; first = end, end += atOnce) {
    slices.push(tf.tidy(() => score(rows.subarray(first, end), candidates.columns.subarray(first, end))));
  }
  return readSlices(slices);
}

/** Joins and frees them. Reading none before the last is queued keeps the backend busy. */
export async function readSlices(slices: tf.Tensor2D[]): Promise<Float32Array> {
  const parts = await Promise.all(slices.map((slice) => slice.data<'float32'>())).finally(() => tf.dispose(slices));
  return parts.length > 0 ? joined(...parts) : new Float32Array();
}
