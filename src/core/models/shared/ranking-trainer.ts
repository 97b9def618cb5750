import * as tf from '@tensorflow/tfjs-core';
import type { z } from 'zod';
import { range } from '../../arrays';
import { UnseenItems } from '../../data/unseen';
import { Adam } from '../../engine/adam';
import { ops } from '../../engine/backends';
import { entryRows } from '../../graph/sparse';
import { Random } from '../../random';
import type { ModelContext, Trainer } from '../contract';
import type { rankingSettings } from './settings';

/** Training rows to predict, in stretches: consecutive rows of one user. */
export interface RankingBatch {
  /** Each stretch's user. */
  users: Int32Array;
  /** The rows, and each one's stretch. */
  rows: Int32Array;
  stretchOf: Int32Array;
  /** For each row, its own item and then its negatives. */
  candidates: Int32Array;
  /** For dropout and the like. */
  random: Random;
}

/** Scores in the order of the batch's candidates, and any further loss. */
export type RankingForward = (batch: RankingBatch) => { scores: tf.Tensor2D; penalty: tf.Scalar };

/** BPR with Adam. Each epoch has its own random stream, with a new order and new negatives. */
export class RankingTrainer implements Trainer {
  readonly epochs: number;
  readonly patience: number;
  private readonly adam: Adam;
  private readonly unseen: UnseenItems;
  private readonly userOf: Int32Array;

  constructor(
    private readonly context: ModelContext,
    private readonly settings: z.output<typeof rankingSettings>,
    readonly forward: RankingForward,
  ) {
    ({ epochs: this.epochs, patience: this.patience } = settings);
    this.adam = new Adam(context.parameters, settings.lr);
    // Only training items are excluded, or held-out rows would shape the weights.
    this.unseen = new UnseenItems(context.view.history, context.view.items);
    this.userOf = entryRows(context.view.history.offsets);
  }

  runEpoch(epoch: number): Promise<number> {
    return this.adam.minimise(this.batches(new Random(this.context.seed, 'epoch', epoch)), (batch) => {
      const { scores, penalty } = this.forward(batch);
      return tf.add(ops.bprLoss(tf.reshape(scores, [batch.rows.length, -1])), penalty);
    });
  }

  dispose(): void {
    this.adam.dispose();
  }

  /** All rows, with each user's cut into stretches at a random phase, and the stretches shuffled. */
  private shuffledRows(random: Random): Int32Array {
    const { view } = this.context;
    const { offsets } = view.history;
    const [starts, ends]: number[][] = [[], []];
    for (let user = 0; user < view.users; user++) {
      if (this.unseen.count(user) === 0) continue;
      for (let row = offsets[user], length = 1 + random.below(this.settings.stretch); row < offsets[user + 1];) {
        starts.push(row);
        ends.push((row = Math.min(row + length, offsets[user + 1])));
        length = this.settings.stretch;
      }
    }
    const rows = new Int32Array(this.userOf.length);
    let count = 0;
    for (const i of random.shuffle(range(starts.length)))
      for (let row = starts[i]; row < ends[i]; row++) rows[count++] = row;
    return rows.subarray(0, count);
  }

  private *batches(random: Random): Generator<RankingBatch> {
    const { batch, negatives } = this.settings;
    const order = this.shuffledRows(random);
    for (let first = 0; first < order.length; first += batch) {
      const rows = order.subarray(first, first + batch);
      const users: number[] = [];
      const stretchOf = new Int32Array(rows.length);
      const candidates = new Int32Array(rows.length * (1 + negatives));
      for (let i = 0, next = 0; i < rows.length; i++) {
        const user = this.userOf[rows[i]];
        if (i === 0 || user !== users.at(-1) || rows[i] !== rows[i - 1] + 1) users.push(user);
        stretchOf[i] = users.length - 1;
        candidates[next++] = this.context.view.history.columns[rows[i]];
        for (let drawn = 0; drawn < negatives; drawn++) candidates[next++] = this.unseen.draw(user, random);
      }
      yield { users: Int32Array.from(users), rows, stretchOf, candidates, random };
    }
  }
}
