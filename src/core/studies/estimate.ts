// How long a run would take on the active backend, from a few seconds of it.
import { ints, range } from '../arrays';
import type { Trainer } from '../models/contract';
import { Random } from '../random';
import { epochsLeft } from './progress';
import { now, setUp, withScorer, type TrainingJob } from './training';

/** Training is timed for a quarter of an epoch, which takes in steps that come seldom, within these bounds. */
const SECONDS = { least: 1, most: 5 };
const [SAMPLE_USERS, SAMPLE_ITEMS] = [512, 100];

async function timed(work: () => Promise<unknown>): Promise<number> {
  const began = now();
  await work();
  return now() - began;
}

async function epochSeconds(trainer: Trainer): Promise<number> {
  let [began, done] = [now(), 1];
  await trainer.runEpoch(2, (fraction) => {
    if (fraction === 0) began = now();
    const isEnough = now() - began > (fraction < 1 / 4 ? SECONDS.most : SECONDS.least);
    if (isEnough) done = fraction;
    return isEnough;
  });
  return (now() - began) / done;
}

/** Without preparing the data, which takes as long on every backend. It scores random pairs, and no held-out row. */
export async function estimateSeconds(job: Omit<TrainingJob, 'report'>): Promise<number> {
  const { data, model, judge } = await setUp(job);
  const trainer = model.trainer!;
  const [random, count] = [new Random('estimate'), Math.min(SAMPLE_USERS, data.userIds.length)];
  const users = random.shuffle(range(data.userIds.length)).slice(0, count).sort();
  const candidates = {
    offsets: ints(count + 1, (user) => user * SAMPLE_ITEMS),
    columns: ints(count * SAMPLE_ITEMS, () => random.below(data.itemIds.length)),
  };
  const scoring = async (): Promise<{ start: number; pairs: number; test: number }> => {
    const began = now();
    return withScorer(model, async (scorer) => {
      // Some scorers work out their tables with the first pair.
      await scorer.score(users.subarray(0, 1), { offsets: Int32Array.of(0, 1), columns: Int32Array.of(0) });
      const start = now() - began;
      const pairs =
        ((await timed(() => scorer.score(users, candidates))) * judge.validationPairs) / candidates.columns.length;
      return { start, pairs, test: pairs * judge.testCost(scorer) };
    });
  };

  // The first steps and scores compile their kernels.
  let steps = 0;
  const warming = await timed(() => trainer.runEpoch(1, () => steps++ === 2).then(scoring));
  const [epoch, { start, pairs, test }] = [await epochSeconds(trainer), await scoring()];
  return warming + epochsLeft(trainer, 0, 0) * (epoch + start + pairs) + test;
}
