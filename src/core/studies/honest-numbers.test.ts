// The nine rules of docs/evaluation.md.
import { createHash } from 'node:crypto';
import * as tf from '@tensorflow/tfjs-core';
import { beforeAll, describe, expect, test } from 'vitest';
import { z } from 'zod';
import { range, tally } from '../arrays';
import { itemsOf, makeSplit } from '../data/split';
import { useBackend } from '../engine/backends';
import { TASK_METRICS } from '../evaluation/metrics';
import { Ranker } from '../evaluation/ranking';
import { STUDY_FIGURES } from '../figures/study';
import { plotSvg } from '../figures/write';
import { entryRows, fromRows, rowLength, rowOf } from '../graph/sparse';
import { Random } from '../random';
import { toSafetensors } from '../store/safetensors';
import { csv, datasetOf, RANDOM_SPLIT, randomFiles } from '../testing/fixtures';
import { finishedStudy } from '../testing/studies';
import {
  createModel,
  deriveOnce,
  isDue,
  scoreItems,
  scorerOf,
  train,
  TRAINED_USES,
  USES,
  viewOf,
} from '../testing/training';
import { planStudy } from './plan';

const SMALL = { dim: 16, batch: 200, folds: 2, examples: 4000 };
const scripted = (create) => ({ settings: z.object({}), tasks: {}, create });
let backend;

beforeAll(async () => {
  backend = await useBackend('simd');
});

describe('1. a model sees only the training view', () => {
  test.each(USES)(
    'changing held-out rows changes no weight or score of $name in $task',
    async ({ definition, task }) => {
      const { data } = await datasetOf(randomFiles());
      const [changed, split] = [structuredClone(data), makeSplit(data, RANDOM_SPLIT)];
      const { user, item, rating, time } = changed.interactions;
      for (const row of [...split.validation.columns, ...split.test.columns]) {
        const { content } = changed;
        const isOnRow = (i) => content.author[i] === user[row] && content.item[i] === item[row];
        content.token = content.token.map((token, i) => (isOnRow(i) ? (token + 1) % 8 : token));
        const own = [item, data.interactions.item].flatMap((items) => [
          ...items.filter((_, i) => user[i] === user[row]),
        ]);
        [item[row], rating[row], time[row]] = [range(data.itemIds.length).find((other) => !own.includes(other)), 0, 0];
      }
      expect(changed.content.token).not.toEqual(data.content.token);

      const learned = async (rows) => {
        let untrained;
        const create = async (context, settings) => {
          const model = await definition.create(context, settings);
          untrained = await scoreItems(model, 0, range(rows.itemIds.length));
          return model;
        };
        const { weights } = await train(rows, { ...definition, create }, { ...SMALL, epochs: 1 }, { task });
        return { weights, untrained };
      };
      expect(await learned(changed)).toEqual(await learned(data));
    },
  );
});

/** LightGCN and MHCN propagate over the whole graph, as published. Blend and a rating's offset have tests of their own. */
const LEAVING_OUT = TRAINED_USES.filter(
  ({ name, task }) => task === 'ranking' && !['lightgcn', 'mhcn', 'blend'].includes(name),
);

describe.each(LEAVING_OUT)('2. in training, $name leaves out the pair being predicted', ({ name }) => {
  /** Without anything that is drawn at random in training. */
  const settings = { ...SMALL, dropout: 0, keep: 1, neighbours: 1000, batchNorm: false, negatives: 1, lr: 0.02 };

  async function setUp() {
    const [view, derive] = [viewOf((await datasetOf(randomFiles())).data), deriveOnce()];
    const { history } = view;
    // A common item keeps its own id embedding with one rater fewer.
    const user = range(view.users).find((u) => rowLength(history, u) > 6 && view.raters[rowOf(history, u).at(-1)] > 8);
    const { model, parameters } = await createModel(view, name, settings, { derive });
    await model.trainer.runEpoch(1);
    const negative = range(view.items).find((item) => !rowOf(history, user).includes(item));
    const scoresInTraining = (...rows) => {
      const candidates = Int32Array.from(rows.flatMap((row) => [history.columns[row], negative]));
      const batch = {
        users: Int32Array.of(user),
        rows: Int32Array.from(rows),
        stretchOf: new Int32Array(rows.length),
        step: 0,
        steps: 1,
      };
      return [
        ...tf.tidy(() => model.trainer.forward({ ...batch, candidates, random: new Random(0) }).scores).dataSync(),
      ];
    };
    return { view, derive, user, parameters, negative, scoresInTraining, last: history.offsets[user + 1] - 1 };
  }
  const close = (scores) => scores.map((score) => expect.closeTo(score, 4));

  test('it scores a row as a model would that never had it', async () => {
    const { view, derive, user, parameters, negative, scoresInTraining, last } = await setUp();
    const history = fromRows(view.users, (u) => rowOf(view.history, u).subarray(0, u === user ? -1 : undefined));
    const lacking = {
      ...view,
      history,
      raters: tally(history.columns, view.items),
      ratings: view.ratings.filter((_, row) => row !== last),
    };
    const without = await createModel(lacking, name, settings, { derive });
    without.parameters.restore(await parameters.read());
    const items = Int32Array.of(view.history.columns[last], negative);
    expect(scoresInTraining(last)).toEqual(close(await scoreItems(without.model, user, items)));
  });

  test.runIf(name.startsWith('up'))('rows that share a stretch do not see each other ahead of time', async () => {
    const { scoresInTraining, last } = await setUp();
    const rows = [last - 2, last - 1, last];
    expect(scoresInTraining(...rows)).toEqual(close(rows.flatMap((row) => scoresInTraining(row))));
  });
});

test('3. the epoch is chosen on validation, and test is scored afterwards with its weights', async () => {
  const { data } = await datasetOf(randomFiles({ items: 400 }));
  const split = makeSplit(data, RANDOM_SPLIT);
  const [validation, tested] = [split.validation, split.test].map((part) => itemsOf(data, part));
  const log = [];
  // Perfect on validation after epoch 2 alone, and perfect on test after every other epoch.
  const definition = scripted(({ parameters }) => {
    const clock = parameters.fixed('epoch', [1, 1], () => 0);
    const runEpoch = async (epoch) => {
      clock.assign(tf.tensor2d([[epoch]]));
      return log.push(`train ${epoch}`);
    };
    const scorer = () => {
      const [epoch] = clock.dataSync();
      return scorerOf((user, item) => {
        const isTest = rowOf(tested, user).includes(item);
        if (isTest && log.at(-1) !== `test ${epoch}`) log.push(`test ${epoch}`);
        return isTest ? (epoch === 2 ? -1 : 1) : Number(epoch === 2 && rowOf(validation, user).includes(item));
      });
    };
    return { trainer: { epochs: 9, patience: 2, runEpoch, dispose() {} }, scorer };
  });
  const { bestEpoch, metrics } = await train(data, definition);
  expect(log).toEqual(['train 1', 'train 2', 'train 3', 'train 4', 'test 2']);
  expect([bestEpoch, metrics['hr@10/sampled99']]).toEqual([2, 0]);
});

test("4. a metric's name carries its protocol, in results and on charts", async () => {
  const names = Object.keys((await train((await datasetOf(randomFiles())).data, 'popularity')).metrics);
  expect(names).toHaveLength(5 * 5 * 2);
  for (const name of names) expect(name).toMatch(/^(hr|recall|precision|ndcg|mrr)@(5|10|15|20|25)\/(sampled99|full)$/);
  for (const [candidates, words] of [
    ['sampled99', '99 sampled negatives'],
    ['full', 'all items'],
  ]) {
    const data = finishedStudy(
      { popularity: [0, 50], up: [0, 0] },
      { metric: { ...TASK_METRICS.ranking.shown, candidates } },
    );
    for (const figure of ['metrics', 'gains', 'at-k'])
      expect(plotSvg(STUDY_FIGURES[figure].build(data))).toContain(words);
  }
});

describe('5. sampled negatives', () => {
  test("are 99 distinct items, none of them the user's in any part", async () => {
    const { data } = await datasetOf(randomFiles({ items: 200 }));
    const { user, item } = data.interactions;
    for (const part of ['validation', 'test']) {
      const ranker = new Ranker(data, makeSplit(data, RANDOM_SPLIT), part, 0);
      expect(ranker.heldOut.columns.length).toBeGreaterThan(100);
      for (const owner of new Set(entryRows(ranker.heldOut.offsets))) {
        const own = new Set(item.filter((_, row) => user[row] === owner));
        for (const negatives of ranker.negatives(owner)) expect(new Set(negatives).difference(own).size).toBe(99);
      }
    }
  });

  test('are the same for every model and seed', async () => {
    const { data } = await datasetOf(randomFiles({ items: 400 }));
    const ranksUnder = async (name, seed, standIns) => {
      const definition = { ...scripted(() => ({ standIns, scorer: () => scorerOf((_, item) => item >> 1) })), name };
      return (await train(data, definition, {}, { seed })).users.sampled99;
    };
    const pairs = range(data.itemIds.length).map((item) => item - (item % 2));
    expect(await ranksUnder('b', 7, pairs)).toEqual(await ranksUnder('a', 0));
  });
});

describe('6. ties and unseen rows', () => {
  test('a constant scorer gets chance', async () => {
    const constant = scripted(() => ({ scorer: () => scorerOf(() => 1) }));
    const { metrics } = await train((await datasetOf(randomFiles({ items: 400 }))).data, constant);
    expect(metrics['hr@10/sampled99']).toBeCloseTo(10 / 100, 10);
    expect(metrics['mrr@5/sampled99']).toBeCloseTo((1 + 1 / 2 + 1 / 3 + 1 / 4 + 1 / 5) / 100, 10);
  });

  test.each(USES)('$name in $task scores and counts users and items that it never saw', async ({ name, task }) => {
    const { data } = await datasetOf({
      'ratings.csv': csv(
        'user,item,rating',
        Array.from(range(300), (i) => [i, i, 2 + 2 * (i % 2)]),
      ),
    });
    const { users, metrics } = await train(data, name, { ...SMALL, epochs: 1 }, { task });
    // All 30 test rows are unseen. The best that can be said of their ratings is 3, which is off by 1.
    expect(task === 'rating' ? users.errors : users.full.tied.filter((tied) => tied > 0)).toHaveLength(30);
    if (task === 'rating') expect(metrics.rmse).toBeCloseTo(1.1, 0);
    if (name === 'popularity')
      expect(users.full).toEqual({ above: new Int32Array(30).fill(240), tied: new Int32Array(30).fill(60) });
  });
});

test('7. every study has its reference, once', async () => {
  const dataset = await datasetOf(randomFiles());
  expect(planStudy(dataset, { models: ['mf'], task: 'rating' }).runs[0].model).toBe('bias');
  const runsOf = (...models) => planStudy(dataset, { models }).runs.map(({ model, requested }) => [model, requested]);
  expect(runsOf('upsi')).toEqual([
    ['popularity', false],
    ['upsi', true],
  ]);
  expect(runsOf('up', 'popularity')).toEqual([
    ['up', true],
    ['popularity', true],
  ]);
});

// The command line's tests cover resuming, and what a run stores.
test.each(TRAINED_USES.filter(isDue))(
  '8. $name in $task repeats on any number of threads, and differs with another seed',
  async ({ name, task }) => {
    const { data } = await datasetOf(randomFiles({ users: 200 }));
    const outcome = async (threads, seed) => {
      await backend.setThreads(threads);
      const { weights, metrics } = await train(data, name, { epochs: 1, dim: 32, folds: 2 }, { seed, task }).finally(
        () => backend.setThreads(1),
      );
      return { metrics, weights: createHash('sha1').update(toSafetensors(weights, {})).digest('hex') };
    };
    const alone = await outcome(1, 0);
    expect(await outcome(2, 0)).toEqual(alone);
    expect((await outcome(1, 1)).weights).not.toEqual(alone.weights);
  },
);

describe("9. a paper's figures", () => {
  const CIAO_DVD = { users: 17_615, items: 16_121, interactions: 72_345 };
  const FAILING_CLAIM = { up: [0, 0, 0, 50], upsi: [50, 50, 50, 0] };

  test('are labelled context, and what was measured stands where it contradicts them', () => {
    const data = finishedStudy(FAILING_CLAIM, { summary: CIAO_DVD });
    const { rows, gains, published } = data.comparison;
    expect(rows.map(({ metrics }) => metrics['hr@10/sampled99'].mean)).toEqual([0.75, 0.25]);
    expect(gains).toMatchObject([{ gain: -0.5, verdict: 'worse' }]);
    expect(published).toMatchObject({
      label: expect.stringMatching(/paper.*not measured by Kith/),
      values: { upsi: 0.4856 },
    });
    for (const figure of Object.values(STUDY_FIGURES))
      expect(JSON.stringify(figure.build(data))).not.toMatch(/0\.4856|0\.3955/);
  });

  test('do not appear beside other data', () => {
    expect(finishedStudy(FAILING_CLAIM).comparison.published).toBeNull();
  });
});
