import * as tf from '@tensorflow/tfjs-core';
import * as fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { ints, sum } from '../arrays';
import { itemsOf, makeSplit } from '../data/split';
import { useBackend } from '../engine/backends';
import { entryRows, rowOf } from '../graph/sparse';
import { scramble } from '../random';
import { datasetOf, RANDOM_SPLIT, randomFiles } from '../testing/fixtures';
import { scorerOf } from '../testing/training';
import { judgeFor } from './judges';
import { byUser, MEASURES, metricValue, parseMetric, TASK_METRICS } from './metrics';
import { Ranker } from './ranking';

beforeAll(() => useBackend('simd'));

const ranksOf = (above, tied = above.map(() => 1)) => ({ above: Int32Array.from(above), tied: Int32Array.from(tied) });

const resultsOf = (ranks, ...offsets) => ({ heldOut: { offsets }, sampled99: ranks, full: ranks });

test('metrics of two users, worked out by hand', () => {
  // The first user's items come 2nd, 4th and 31st; the second user's only item comes 7th.
  const value = (name) => metricValue(resultsOf(ranksOf([1, 3, 30, 6]), 0, 3, 4), parseMetric(name, 'ranking'));
  expect(value('hr@5/full')).toBe(1 / 2);
  expect(value('recall@10/full')).toBeCloseTo((2 / 3 + 1) / 2, 12);
  expect(value('precision@10/full')).toBeCloseTo((0.2 + 0.1) / 2, 12);
  expect(value('mrr@10/full')).toBeCloseTo((1 / 2 + 1 / 7) / 2, 12);
  expect(value('ndcg@10/full')).toBeCloseTo(((0.63093 + 0.43068) / (1 + 0.63093 + 0.5) + 1 / 3) / 2, 5);
  expect(value('hr@10/sampled99')).toBe(3 / 4);
  expect(value('ndcg@5/sampled99')).toBeCloseTo((0.63093 + 0.43068) / 4, 5);
});

function permutations(values) {
  if (values.length < 2) return [values];
  return values.flatMap((first, i) => permutations(values.toSpliced(i, 1)).map((rest) => [first, ...rest]));
}

function textbook(hits, measure, k) {
  const [top, held] = [hits.slice(0, k), hits.filter(Boolean)];
  const found = top.filter(Boolean).length;
  const dcg = (list) => list.reduce((total, hit, i) => total + hit / Math.log2(i + 2), 0);
  const ndcg = dcg(top) / dcg(held.slice(0, k));
  return {
    hr: +(found > 0),
    recall: found / held.length,
    precision: found / k,
    ndcg,
    mrr: found && 1 / (top.indexOf(true) + 1),
  }[measure];
}

test('with ties, each metric is its textbook value averaged over every order', () => {
  const item = fc.record({ score: fc.nat(2), held: fc.boolean() });
  const lists = fc.array(item, { minLength: 1, maxLength: 6 }).filter((list) => list.some(({ held }) => held));
  fc.assert(
    fc.property(lists, fc.integer({ min: 1, max: 5 }), (list, k) => {
      const held = list.filter((entry) => entry.held);
      const count = (compare) => held.map(({ score }) => list.filter((other) => compare(other.score, score)).length);
      const ranks = ranksOf(
        count((a, b) => a > b),
        count((a, b) => a === b),
      );
      const orders = permutations(list).map((order) =>
        order.sort((a, b) => b.score - a.score).map((entry) => entry.held),
      );
      for (const measure of MEASURES) {
        const expected = orders.reduce((total, hits) => total + textbook(hits, measure, k), 0) / orders.length;
        expect(metricValue(resultsOf(ranks, 0, held.length), { measure, k, candidates: 'full' })).toBeCloseTo(
          expected,
          10,
        );
      }
    }),
    { seed: 1, numRuns: 150 },
  );
});

test('ranks equal a plain count, also when items share a stand-in', async () => {
  const { data } = await datasetOf(randomFiles());
  const split = makeSplit(data, RANDOM_SPLIT);
  const score = (user, item) => scramble(1000 * user + (item % 40)) % 25;
  const standIns = ints(data.itemIds.length, (item) => item % 40);
  const ranker = new Ranker(data, split, 'test', 0, standIns);
  const { offsets, columns } = ranker.heldOut;
  const counted = (rivalsOf) => {
    const count = (compare) =>
      Array.from(
        entryRows(offsets),
        (user, row) =>
          rivalsOf(user, row).filter((item) => compare(score(user, item), score(user, columns[row]))).length,
      );
    return ranksOf(
      count((a, b) => a > b),
      count((a, b) => a === b),
    );
  };
  const known = (user) => [split.training, split.validation].flatMap((part) => [...rowOf(itemsOf(data, part), user)]);
  expect(await ranker.full(scorerOf(score))).toEqual(
    counted((user) => [...data.itemIds.keys()].filter((item) => !known(user).includes(item))),
  );
  expect(await ranker.sampled(scorerOf(score))).toEqual(
    counted((user, row) => [columns[row], ...ranker.negatives(user)[row - offsets[user]]]),
  );
});

test('scores that are not numbers yield no metric', async () => {
  const { data } = await datasetOf(randomFiles());
  const ranker = new Ranker(data, makeSplit(data, RANDOM_SPLIT), 'test', 0);
  await expect(ranker.sampled(scorerOf(() => NaN))).rejects.toThrow(/finite/);
});

test('RMSE and MAE, with predictions clipped to the scale of the training rows', async () => {
  const rows = ['a,w,1,1', 'a,x,5,2', 'a,y,3,3', 'b,w,2,1', 'b,x,4,2', 'b,z,2,3', 'c,w,4,1'];
  const { data } = await datasetOf({ 'ratings.csv': `user,item,rating,time\n${rows.join('\n')}` });
  const protocol = { ...RANDOM_SPLIT, task: 'rating', split: 'leave-one-out' };
  const results = await judgeFor(data, makeSplit(data, protocol), protocol, {}).test(
    scorerOf((user) => [9, 1.5][user]),
  );
  expect(metricValue(results, { measure: 'mae' })).toBe((1 + 0.5) / 2);
  expect(metricValue(results, { measure: 'rmse' })).toBe(Math.sqrt((1 + 0.25) / 2));
});

test('scanning stops early, yet gives the metrics of scoring every pair, whatever a shortlist says', async () => {
  const { data } = await datasetOf(randomFiles({ users: 300, items: 4000, each: 20 }));
  const ranker = new Ranker(data, makeSplit(data, RANDOM_SPLIT), 'test', 0);
  // Ties are common, and some held-out items come near the top.
  const score = (user, item) =>
    (scramble(5000 * user + item) % 40) + (rowOf(ranker.heldOut, user)[0] === item && user % 5 === 0 ? 35 : 0);
  const tableOf = (of) => async (users) =>
    tf.tensor2d(Array.from(users, (user) => data.itemIds.map((_, item) => of(user, item))));
  let pairs = 0;
  const counting = scorerOf((user, item) => (pairs++, score(user, item)));
  const [scanned, whole] = [
    await ranker.full({ ...counting, scoreAll: tableOf(() => 0), shortlist: 30, itemsAtOnce: 256 }),
    await ranker.full({ scoreAll: tableOf(score) }),
  ];
  const metricsOf = (full) =>
    TASK_METRICS.ranking.all.map((metric) => metricValue({ heldOut: ranker.heldOut, full, sampled99: whole }, metric));
  expect(metricsOf(scanned)).toEqual(metricsOf(whole));
  expect(Math.min(...metricsOf(whole))).toBeGreaterThan(0);
  expect(pairs).toBeLessThan(0.5 * 300 * data.itemIds.length);
});

test('full metrics on a sample of users are the mean over just those, and the same users serve every model', async () => {
  const { data } = await datasetOf(randomFiles());
  const ranker = new Ranker(data, makeSplit(data, RANDOM_SPLIT), 'test', 0);
  const metric = parseMetric('recall@25/full', 'ranking');
  const byUserOf = async (score, most) =>
    byUser({ heldOut: ranker.heldOut, full: await ranker.full(scorerOf(score), undefined, most) }, metric);
  const [all, some, other] = [
    await byUserOf((_, i) => -i),
    await byUserOf((_, i) => -i, 20),
    await byUserOf(() => 1, 20),
  ];
  expect([sum(some.lists), other.lists]).toEqual([20, some.lists]);
  expect(some.sums).toEqual(all.sums.map((value, user) => value * some.lists[user]));
});
