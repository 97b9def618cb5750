import { beforeAll, expect, test } from 'vitest';
import { mean } from '../../arrays';
import { useBackend } from '../../engine/backends';
import { proximity } from '../../graph/proximity';
import { fromRows } from '../../graph/sparse';
import { Random } from '../../random';
import { embedNetwork } from './network-embedding';
import { fitTopics } from './topics';
import { node2vec } from './walks';

beforeAll(() => useBackend('simd'));

const rowsOf = (values, width) =>
  Array.from({ length: values.length / width }, (_, i) => [...values.subarray(i * width, (i + 1) * width)]);

/** The share of vectors whose nearest other one is in their own group. */
function purity(vectors, groupOf) {
  const distance = (a, b) => Math.hypot(...a.map((value, j) => value - b[j]));
  return mean(
    vectors.map((vector, i) => {
      const distances = vectors.map((other, j) => (i === j ? Infinity : distance(vector, other)));
      return Number(groupOf(distances.indexOf(Math.min(...distances))) === groupOf(i));
    }),
  );
}

test('LDA finds planted topics, and gives an empty document the prior', async () => {
  const random = new Random(0);
  const words = (document) => [...new Set(Array.from({ length: 12 }, () => 30 * (document % 3) + random.below(30)))];
  const theta = rowsOf(
    (
      await fitTopics(
        fromRows(151, (document) => (document < 150 ? words(document) : [])),
        4,
      )
    ).theta,
    4,
  );
  for (const row of theta) expect(mean(row)).toBeCloseTo(1 / 4, 4);
  expect(theta.pop()).toEqual(Array(4).fill(expect.closeTo(1 / 4, 6)));
  expect(purity(theta, (document) => document % 3)).toBeGreaterThan(0.98);
  expect(mean(theta.map((row) => Math.max(...row)))).toBeGreaterThan(0.7);
});

test('proximity on the path 0–1–2, worked out by hand', () => {
  // From an end: the middle gets 1 + 1/4, the far end 1/2 · 1/2. From the middle both ends get the same.
  const { columns, weights } = proximity(
    fromRows(3, (node) => [[1], [0, 2], [1]][node]),
    5,
  );
  expect([...columns]).toEqual([1, 2, 0, 2, 1, 0]);
  expect(weights).toEqual(Float32Array.of(1, 0.2, 1, 1, 1, 0.2));
});

test.each([
  ['DNE-APP', embedNetwork],
  [
    'node2vec',
    (trust, dim) => node2vec({ view: { trust, users: 301 }, derive: (_name, _inputs, compute) => compute() }, dim),
  ],
])('%s keeps planted circles together, and leaves loners at zero', async (_, embed) => {
  const random = new Random(0);
  const friend = (user) => (random.below(10) > 0 ? (user % 6) + 6 * random.below(50) : random.below(300));
  const trust = fromRows(301, (user) =>
    user < 300 ? Array.from({ length: 5 }, () => friend(user)).filter((other) => other !== user) : [],
  );
  const vectors = rowsOf(await embed(trust, 16), 16);
  expect(vectors.pop()).toEqual(Array(16).fill(0));
  expect(purity(vectors, (user) => user % 6)).toBeGreaterThan(0.9);
});
