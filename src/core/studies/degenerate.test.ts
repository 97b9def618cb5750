// Data with nothing to learn from either trains to finite numbers or is refused with its cause.
import { beforeAll, describe, expect, test } from 'vitest';
import { z } from 'zod';
import { range } from '../arrays';
import { useBackend } from '../engine/backends';
import { bpr } from '../models/baselines/bpr';
import { csv, datasetOf, randomFiles } from '../testing/fixtures';
import { train, USES } from '../testing/training';
import { planStudy } from './plan';

beforeAll(() => useBackend('simd'));

const files = (count, rowAt, links = true) => ({
  'ratings.csv': csv('user,item,rating,timestamp', Array.from(range(count), rowAt)),
  ...(links && {
    'trust.csv': csv(
      'truster,trustee',
      Array.from(range(12), (i) => [i, (i + 1) % 12]),
    ),
  }),
});
const pair = (i) => [i % 12, (7 * i) % 29];

const DATA = {
  'no links, and fewer than 100 items': files(150, (i) => [...pair(i), 1 + (i % 5), 1e9 + i], false),
  'one user, who rated everything': files(40, (i) => [0, i, 1 + (i % 5), 1e9 + i]),
  'one item': files(40, (i) => [i, 0, 1 + (i % 5), 1e9 + i]),
  'everyone rated everything, equally and at one time': files(12 * 29, (i) => [...pair(i), 3, 1e9]),
};

describe.each(Object.keys(DATA))('%s', (kind) => {
  test.each(['ranking', 'rating'])('in %s, every model', async (task) => {
    const dataset = await datasetOf(DATA[kind]);
    const names = USES.filter((use) => use.task === task).map(({ name }) => name);
    const plan = () => planStudy(dataset, { models: names, task });
    if (task === 'ranking' && !kind.startsWith('no links')) return expect(plan).toThrow(/nothing to rank/);
    expect(plan().runs).toHaveLength(names.length);
    for (const name of names) {
      const outcome = await train(dataset.data, name, { epochs: 1, dim: 4 }, { task }).catch((error) => error);
      expect
        .soft(outcome.metrics && Object.values(outcome.metrics).every(Number.isFinite), `${name}: ${outcome.message}`)
        .toBe(true);
    }
  });
});

test('a user who rated everything, among others, ranks in every model', async () => {
  const { data } = await datasetOf(files(179, (i) => [...(i < 150 ? pair(i) : [99, i - 150]), 1 + (i % 5), 1e9 + i]));
  for (const { name } of USES.filter(({ task }) => task === 'ranking'))
    expect((await train(data, name, { epochs: 1, dim: 4 })).metrics['hr@10/full'], name).toBeGreaterThan(0);
});

test('a temporal split of equal times is refused', async () => {
  const dataset = await datasetOf(files(150, (i) => [...pair(i), 3, 1e9]));
  expect(() => planStudy(dataset, { models: ['bpr'], split: 'temporal' })).toThrow(/time/);
});

test('a loss that is no longer finite fails the run, and names the likely cause', async () => {
  const { data } = await datasetOf(randomFiles());
  // No setting within its range is known to overflow.
  const unbounded = { ...bpr, settings: bpr.settings.extend({ l2: z.number() }) };
  await expect(train(data, unbounded, { l2: 1e40 })).rejects.toThrow(/finite number.*likely cause is l2=1e\+40/);
  data.interactions.rating.fill(1e30, 0, 100);
  await expect(train(data, 'mf', {}, { task: 'rating' })).rejects.toThrow(/finite number.*extreme ratings/);
});
