import * as tf from '@tensorflow/tfjs-core';
import { floats, range } from '../../arrays';
import { UnseenItems } from '../../data/unseen';
import { Adam } from '../../engine/adam';
import { ops } from '../../engine/backends';
import { column } from '../../engine/operations/contract';
import { entryRows } from '../../graph/sparse';
import { Random } from '../../random';
import type { ModelContext, Trainer } from '../contract';
import { meanSquare, minus } from './math';
import type { Offset } from './offsets';
import type { TrainingSettings } from './settings';

/** Training rows to predict, in stretches: consecutive rows of one user. */
export interface Batch {
  /** Each stretch's user. */
  users: Int32Array;
  /** The rows, and each one's stretch. */
  rows: Int32Array;
  stretchOf: Int32Array;
  /** For each row, its own item and then, in ranking, its negatives. */
  candidates: Int32Array;
  /** For dropout and the like. */
  random: Random;
  /** Its place in the epoch, from 0, and their number. */
  step: number;
  steps: number;
}

export interface Step {
  /** In the order of the batch's candidates. */
  scores: tf.Tensor2D;
  penalty: tf.Scalar;
  /** Replaces BPR or the mean squared error, which it is given. */
  loss?: (usual: () => tf.Scalar) => tf.Scalar;
}

export interface TrainerOptions {
  /** What a predicted rating adds to the score. */
  offset?: Offset;
  /** Batches shrink so that an epoch has at least this many. */
  leastSteps?: number;
  dispose?: () => void;
}

export type TrainerSettings = TrainingSettings & { stretch?: number; steps?: number };

/** Adam on BPR or on squared errors. Each epoch has its own random stream, with a new order and new negatives. */
export class PairTrainer implements Trainer {
  readonly epochs: number;
  readonly patience: number;
  private readonly adam: Adam;
  private readonly unseen?: UnseenItems;
  private readonly userOf: Int32Array;

  constructor(
    private readonly context: ModelContext,
    private readonly settings: TrainerSettings,
    readonly forward: (batch: Batch) => Step,
    private readonly options: TrainerOptions = {},
  ) {
    const { view, task, parameters } = context;
    ({ epochs: this.epochs, patience: this.patience } = settings);
    this.adam = new Adam(parameters, settings.lr);
    // Only training items are excluded, or held-out rows would shape the weights.
    if (task === 'ranking') this.unseen = new UnseenItems(view.history, view.items);
    this.userOf = entryRows(view.history.offsets);
  }

  runEpoch(epoch: number, isEnough?: (fraction: number) => boolean): Promise<number> {
    return this.adam.minimise(this.batches(new Random(this.context.seed, 'epoch', epoch), isEnough), (batch) => {
      const { scores, penalty, loss = (usual) => usual() } = this.forward(batch);
      return tf.add(
        loss(() => this.taskLoss(batch.rows, scores)),
        penalty,
      );
    });
  }

  dispose(): void {
    this.adam.dispose();
    this.options.dispose?.();
  }

  private taskLoss(rows: Int32Array, scores: tf.Tensor2D): tf.Scalar {
    if (this.unseen) return ops.bprLoss(tf.reshape(scores, [rows.length, -1]));
    const [ratings, offsets] = [this.context.view.ratings!, this.options.offset?.ofRows];
    return meanSquare(minus(scores, column(floats(rows.length, (i) => ratings[rows[i]] - (offsets?.[rows[i]] ?? 0)))));
  }

  /** All rows, with each user's cut into stretches at a random phase, and the stretches shuffled. */
  private shuffledRows(random: Random): Int32Array {
    const { view } = this.context;
    const { offsets } = view.history;
    const { stretch = 1 } = this.settings;
    const [starts, ends]: number[][] = [[], []];
    for (let user = 0; user < view.users; user++) {
      if (this.unseen?.count(user) === 0) continue;
      for (let row = offsets[user], length = 1 + random.below(stretch); row < offsets[user + 1]; length = stretch) {
        starts.push(row);
        ends.push((row = Math.min(row + length, offsets[user + 1])));
      }
    }
    const rows = new Int32Array(this.userOf.length);
    let count = 0;
    for (const i of random.shuffle(range(starts.length)))
      for (let row = starts[i]; row < ends[i]; row++) rows[count++] = row;
    return rows.subarray(0, count);
  }

  private *batches(random: Random, isEnough?: (fraction: number) => boolean): Generator<Batch> {
    const { unseen, settings, options } = this;
    const negatives = unseen ? settings.negatives : 0;
    const order = this.shuffledRows(random);
    const wanted = Math.max(settings.batch, Math.ceil(order.length / (settings.steps ?? Infinity)));
    const size = Math.min(wanted, Math.ceil(order.length / (options.leastSteps ?? 1)));
    for (let step = 0, steps = Math.ceil(order.length / size); step < steps && !isEnough?.(step / steps); step++) {
      const rows = order.subarray(step * size, (step + 1) * size);
      const users: number[] = [];
      const stretchOf = new Int32Array(rows.length);
      const candidates = new Int32Array(rows.length * (1 + negatives));
      for (let i = 0, next = 0; i < rows.length; i++) {
        const user = this.userOf[rows[i]];
        if (i === 0 || user !== users.at(-1) || rows[i] !== rows[i - 1] + 1) users.push(user);
        stretchOf[i] = users.length - 1;
        candidates[next++] = this.context.view.history.columns[rows[i]];
        for (let drawn = 0; drawn < negatives; drawn++) candidates[next++] = unseen!.draw(user, random);
      }
      yield { users: Int32Array.from(users), rows, stretchOf, candidates, random, step, steps };
    }
  }
}
