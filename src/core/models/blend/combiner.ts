// A small network that turns the signals into a score, and its training.
import * as tf from '@tensorflow/tfjs-core';
import { ints, joined, range } from '../../arrays';
import { Adam } from '../../engine/adam';
import { ops } from '../../engine/backends';
import { Dense, Perceptron } from '../../engine/layers';
import { column, pick } from '../../engine/operations/contract';
import { fromRows } from '../../graph/sparse';
import { Random } from '../../random';
import type { ModelContext, Trainer } from '../contract';
import { meanSquare, minus, plus, squares, times, total, whole } from '../shared/math';
import type { Example } from './examples';
import type { BlendSettings } from './settings';

/** An epoch goes through few examples more than once, so that it always takes about this many steps. */
const LEAST_STEPS = 200;
/** The rate falls by this factor in each epoch, so that the weights settle. */
const COOLING = 0.65;

export class Combiner {
  private readonly network: Perceptron<'signals'>;
  private readonly direct: Dense<'signals'>;

  constructor(
    { parameters }: ModelContext,
    readonly width: number,
    hidden: number,
  ) {
    this.network = new Perceptron(parameters, 'combiner', { signals: width }, [hidden, hidden >> 1, 1]);
    this.direct = new Dense(parameters, 'direct', { signals: width }, 1, { bias: false, start: () => 0 });
  }

  score(signals: tf.Tensor2D): tf.Tensor2D {
    return this.direct.apply({ signals }, this.network.apply({ signals }));
  }
}

/** Sampled softmax (Bengio and Senécal 2008): each row that was set aside against its user's negatives. */
function listLoss(logits: tf.Tensor2D, batch: Example[]): tf.Scalar {
  let end = 0;
  const lists = batch.flatMap(({ positives, values: { length } }) => {
    const first = (end += length) - length;
    return Array.from(range(positives), (own) =>
      ints(1 + length - positives, (i) => first + (i === 0 ? own : positives + i - 1)),
    );
  });
  const { offsets, columns } = fromRows(lists.length, (list) => lists[list]);
  const chances = ops.softmaxWithin(whole(pick(logits, columns)), offsets);
  return tf.neg(tf.mean(tf.log(whole(pick(chances, offsets.subarray(0, -1))))));
}

export function combinerTrainer(
  { parameters, task, seed }: ModelContext,
  { epochs, patience, batch: size, lr, l2 }: BlendSettings,
  combiner: Combiner,
  gather: () => Promise<Example[]>,
): Trainer {
  const adam = new Adam(parameters, lr);
  let gathered: Promise<Example[]> | undefined;

  function* batches(examples: Example[], random: Random): Generator<Example[]> {
    for (let steps = 0; steps < LEAST_STEPS;) {
      const order = random.shuffle(range(examples.length));
      for (let first = 0, end = 0; first < order.length; first = end, steps++) {
        for (let rows = 0; end < order.length && rows < size; end++) rows += examples[order[end]].positives;
        yield Array.from(order.subarray(first, end), (i) => examples[i]);
      }
    }
  }
  const lossOf = (batch: Example[]): tf.Scalar => {
    const features = joined(...batch.map((example) => example.features));
    const scores = combiner.score(tf.tensor2d(features, [features.length / combiner.width, combiner.width]));
    const values = column(joined(...batch.map((example) => example.values)));
    const fit = task === 'ranking' ? listLoss(plus(scores, values), batch) : meanSquare(minus(scores, values));
    return total(fit, times(squares(...parameters.matrices), l2));
  };
  return {
    epochs,
    patience,
    prepare: async () => void (await (gathered ??= gather())),
    async runEpoch(epoch) {
      adam.rate = lr * COOLING ** (epoch - 1);
      return adam.minimise(batches(await (gathered ??= gather()), new Random(seed, 'epoch', epoch)), lossOf);
    },
    dispose() {
      adam.dispose();
      gathered = undefined;
    },
  };
}
