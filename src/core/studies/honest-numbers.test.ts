// The nine rules of docs/evaluation.md.
import * as tf from '@tensorflow/tfjs-core';
import { beforeAll, describe, expect, test } from 'vitest';
import { z } from 'zod';
import { range, tally } from '../arrays';
import { itemsOf, makeSplit } from '../data/split';
import { useBackend } from '../engine/backends';
import { DEFAULT_METRIC } from '../evaluation/metrics';
import { Ranker } from '../evaluation/ranking';
import { FIGURE_NAMES } from '../figures';
import { figureSvg } from '../figures/export';
import { entryRows, fromRows, rowLength, rowOf } from '../graph/sparse';
import { MODELS } from '../models/registry';
import { Random } from '../random';
import { csv, datasetOf, RANDOM_SPLIT, randomFiles } from '../testing/fixtures';
import { finishedStudy } from '../testing/studies';
import { createModel, deriveOnce, scoreItems, scorerOf, train, viewOf } from '../testing/training';
import { planStudy } from './plan';

const TRAINED = MODELS.filter(({ settings }) => 'epochs' in settings.shape).map(({ name }) => name);
const scripted = (create) => ({ settings: z.object({}), create });
let backend;

beforeAll(async () => {
  backend = await useBackend('simd');
});

describe('1. a model sees only the training view', () => {
  test.each(MODELS)('changing held-out rows changes no weight or score of $name', async (definition) => {
    const { data } = datasetOf(randomFiles());
    const [changed, split] = [structuredClone(data), makeSplit(data, RANDOM_SPLIT)];
    const { user, item, rating } = changed.interactions;
    for (const row of [...split.validation.columns, ...split.test.columns]) {
      const { content } = changed;
      const isOnRow = (i) => content.author[i] === user[row] && content.item[i] === item[row];
      content.token = content.token.map((token, i) => (isOnRow(i) ? (token + 1) % 8 : token));
      const own = [item, data.interactions.item].flatMap((items) => [...items.filter((_, i) => user[i] === user[row])]);
      [item[row], rating[row]] = [range(data.itemIds.length).find((other) => !own.includes(other)), 0];
    }
    expect(changed.content.token).not.toEqual(data.content.token);

    const learned = async (rows) => {
      let untrained;
      const create = async (context, settings) => {
        const model = await definition.create(context, settings);
        untrained = await scoreItems(model, 0, range(rows.itemIds.length));
        return model;
      };
      const { weights } = await train(rows, { ...definition, create }, { epochs: 1, batch: 200 });
      return { weights, untrained };
    };
    expect(await learned(changed)).toEqual(await learned(data));
  });
});

describe.each(TRAINED)('2. in training, %s leaves out the pair being predicted', (name) => {
  async function setUp() {
    const [view, derive] = [viewOf(datasetOf(randomFiles()).data), deriveOnce()];
    const { history } = view;
    // A common item keeps its own id embedding with one rater fewer.
    const user = range(view.users).find((u) => rowLength(history, u) > 5 && view.raters[rowOf(history, u).at(-1)] > 8);
    const { model, parameters } = await createModel(view, name, { dropout: 0 }, { derive });
    await model.trainer.runEpoch(1);
    const negative = range(view.items).find((item) => !rowOf(history, user).includes(item));
    const scoresInTraining = (...rows) => {
      const candidates = Int32Array.from(rows.flatMap((row) => [history.columns[row], negative]));
      const batch = { users: Int32Array.of(user), rows: Int32Array.from(rows), stretchOf: new Int32Array(rows.length) };
      return [
        ...tf.tidy(() => model.trainer.forward({ ...batch, candidates, random: new Random(0) }).scores).dataSync(),
      ];
    };
    return { view, derive, user, parameters, negative, scoresInTraining, last: history.offsets[user + 1] - 1 };
  }
  const close = (scores) => scores.map((score) => expect.closeTo(score, 5));

  test('it scores a row as a model would that never had it', async () => {
    const { view, derive, user, parameters, negative, scoresInTraining, last } = await setUp();
    const history = fromRows(view.users, (u) => rowOf(view.history, u).subarray(0, u === user ? -1 : undefined));
    const without = await createModel(
      { ...view, history, raters: tally(history.columns, view.items) },
      name,
      {},
      { derive },
    );
    without.parameters.restore(await parameters.read());
    const items = Int32Array.of(view.history.columns[last], negative);
    expect(scoresInTraining(last)).toEqual(close(await scoreItems(without.model, user, items)));
  });

  test('rows that share a batch do not see themselves or each other ahead of time', async () => {
    const { scoresInTraining, last } = await setUp();
    const rows = [last - 2, last - 1, last];
    expect(scoresInTraining(...rows)).toEqual(close(rows.flatMap((row) => scoresInTraining(row))));
  });
});

test('3. the epoch is chosen on validation, and test is scored afterwards with its weights', async () => {
  const { data } = datasetOf(randomFiles({ items: 400 }));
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
  const names = Object.keys((await train(datasetOf(randomFiles()).data, 'popularity')).metrics);
  expect(names).toHaveLength(5 * 5 * 2);
  for (const name of names) expect(name).toMatch(/^(hr|recall|precision|ndcg|mrr)@(5|10|15|20|25)\/(sampled99|full)$/);
  for (const [candidates, words] of [
    ['sampled99', '99 sampled negatives'],
    ['full', 'all items'],
  ]) {
    const data = finishedStudy({ popularity: [0, 50], up: [0, 0] }, { metric: { ...DEFAULT_METRIC, candidates } });
    for (const figure of ['metrics', 'gains', 'at-k']) expect(figureSvg(figure, data)).toContain(words);
  }
});

describe('5. sampled negatives', () => {
  test("are 99 distinct items, none of them the user's in any part", () => {
    const { data } = datasetOf(randomFiles({ items: 200 }));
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
    const { data } = datasetOf(randomFiles({ items: 400 }));
    const ranksUnder = async (name, seed, standIns) => {
      const definition = { ...scripted(() => ({ standIns, scorer: () => scorerOf((_, item) => item >> 1) })), name };
      return (await train(data, definition, {}, { seed })).users.ranks.sampled99;
    };
    const pairs = range(data.itemIds.length).map((item) => item - (item % 2));
    expect(await ranksUnder('b', 7, pairs)).toEqual(await ranksUnder('a', 0));
  });
});

describe('6. ties and unseen rows', () => {
  test('a constant scorer gets chance', async () => {
    const constant = scripted(() => ({ scorer: () => scorerOf(() => 1) }));
    const { metrics } = await train(datasetOf(randomFiles({ items: 400 })).data, constant);
    expect(metrics['hr@10/sampled99']).toBeCloseTo(10 / 100, 10);
    expect(metrics['mrr@5/sampled99']).toBeCloseTo((1 + 1 / 2 + 1 / 3 + 1 / 4 + 1 / 5) / 100, 10);
  });

  test.each(MODELS)('$name scores and counts users and items that it never saw', async ({ name }) => {
    const { data } = datasetOf({
      'ratings.csv': csv(
        'user,item',
        Array.from(range(300), (i) => [i, i]),
      ),
    });
    const { users, metrics } = await train(data, name, { epochs: 1 });
    // Every test row is unseen. Its item ranks below the 240 trained ones, tied with the other 59.
    expect(users.ranks.full).toEqual({ above: new Int32Array(30).fill(240), tied: new Int32Array(30).fill(60) });
    expect(metrics['hr@25/full']).toBe(0);
  });
});

test('7. every study has popularity, once', () => {
  const dataset = datasetOf(randomFiles());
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
test.each(TRAINED)(
  '8. %s gives the same numbers on any number of threads, and others with another seed',
  async (name) => {
    const { data } = datasetOf(randomFiles({ users: 300 }));
    const outcome = async (threads, seed) => {
      await backend.setThreads(threads);
      const { weights, metrics } = await train(data, name, { epochs: 2 }, { seed }).finally(() =>
        backend.setThreads(1),
      );
      return { weights, metrics };
    };
    const alone = await outcome(1, 0);
    for (const threads of [2, 3]) expect(await outcome(threads, 0)).toEqual(alone);
    expect((await outcome(1, 1)).metrics).not.toEqual(alone.metrics);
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
    for (const figure of FIGURE_NAMES) expect(figureSvg(figure, data)).not.toMatch(/0\.4856|0\.3955/);
  });

  test('do not appear beside other data', () => {
    expect(finishedStudy(FAILING_CLAIM).comparison.published).toBeNull();
  });
});
