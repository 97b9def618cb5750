import * as tf from '@tensorflow/tfjs-core';
import { ops } from '../../engine/backends';
import { rowLengths } from '../../graph/sparse';
import type { ModelContext } from '../contract';
import type { Pairs } from './equations';
import { total, weightedSquares } from './math';
import { fitBiases } from './offsets';

export const BIAS_CHOICE =
  'The biases start from those of `bias` and keep its penalties, which count once for each user and item.';

/** μ + b_u and b_i, learned on from the ridge solution and under its penalties. In ranking they start at zero. */
export async function learnedBiases(context: ModelContext): Promise<{
  user(ids: Int32Array): Record<'bias' | 'ownBias', tf.Tensor2D>;
  item(ids: Int32Array): Record<'bias', tf.Tensor2D>;
  penalty(pairs: Pairs<Record<'ownBias', tf.Tensor2D>, Record<'bias', tf.Tensor2D>>): tf.Scalar;
}> {
  const { view, parameters, task } = context;
  const start = task === 'rating' ? await fitBiases(context) : undefined;
  const ofUser = parameters.embedding('userBias', [view.users, 1], start?.ofUser ?? (() => 0));
  const ofItem = parameters.embedding('itemBias', [view.items, 1], start?.ofItem ?? (() => 0));
  const activity = rowLengths(view.history);
  return {
    user(ids) {
      const ownBias = ofUser.rows(ids);
      return { ownBias, bias: ops.affine({ addends: [ownBias], bias: tf.fill([1, 1], start?.level ?? 0) }) };
    },
    item: (ids) => ({ bias: ofItem.rows(ids) }),
    penalty: ({ user, item, users, items }) =>
      start
        ? total(
            weightedSquares(user.ownBias, users.length, (i) => start.userL2 / activity[users[i]]),
            weightedSquares(item.bias, items.length, (i) => start.itemL2 / view.raters[items[i]]),
          )
        : total(),
  };
}
