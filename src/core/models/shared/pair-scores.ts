import * as tf from '@tensorflow/tfjs-core';
import { activeBackend } from '../../engine/backends';
import { readJoined } from '../../engine/scope';
import { entryRows, fromRows, type Sparse } from '../../graph/sparse';
import type { Scorer } from '../contract';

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
  atOnce = activeBackend().pairsAtOnce,
): Promise<Float32Array> {
  const rows = entryRows(candidates.offsets);
  const slices: tf.Tensor2D[] = [];
  for (let first = 0, end = atOnce; first < rows.length; first = end, end += atOnce) {
    slices.push(tf.tidy(() => score(rows.subarray(first, end), candidates.columns.subarray(first, end))));
  }
  return readJoined(slices);
}
