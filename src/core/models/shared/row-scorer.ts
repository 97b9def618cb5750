import * as tf from '@tensorflow/tfjs-core';
import type { Sparse } from '../../graph/sparse';
import type { Scorer } from '../contract';

/** For models that score all of a user's items at once. `fill` is given a row of zeros. */
export function rowScorer(items: number, fill: (user: number, row: Float32Array) => void): Scorer {
  return {
    score(users, { offsets, columns }: Sparse) {
      const [scores, row] = [new Float32Array(columns.length), new Float32Array(items)];
      users.forEach((user, i) => {
        fill(user, row.fill(0));
        for (let pair = offsets[i]; pair < offsets[i + 1]; pair++) scores[pair] = row[columns[pair]];
      });
      return Promise.resolve(scores);
    },
    scoreAll(users) {
      const scores = new Float32Array(users.length * items);
      users.forEach((user, i) => fill(user, scores.subarray(i * items, (i + 1) * items)));
      return Promise.resolve(tf.tensor2d(scores, [users.length, items]));
    },
  };
}
