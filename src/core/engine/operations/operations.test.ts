import * as tf from '@tensorflow/tfjs-core';
import * as fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { fromRows } from '../../graph/sparse';
import { Random } from '../../random';
import { IS_QUICK } from '../../testing/quick';
import { TESTED_BACKEND } from '../../testing/training';
import { ops, useBackend } from '../backends';
import { recomputed } from '../recomputed';
import { CASE_NAMES, DIFFERENTIABLE, errorOf, evaluate, matrix, relativeError, TOLERANCE } from './cases';
import { pick } from './contract';
import { plain } from './plain';

const expectClose = (actual, expected, tolerance = TOLERANCE) =>
  expect(relativeError(actual, expected)).toBeLessThan(tolerance);

const isQuickStandIn = IS_QUICK && TESTED_BACKEND !== 'simd';
let backend;
beforeAll(async () => {
  backend = await useBackend(TESTED_BACKEND);
});

describe.each(CASE_NAMES)('%s', (name) => {
  test('matches its definition in values and gradients, and leaks nothing', async () => {
    const tensors = tf.memory().numTensors;
    const sizes = [fc.integer(), fc.integer({ min: 1, max: 70 }), fc.integer({ min: 1, max: 19 })];
    const property = fc.asyncProperty(...sizes, async (seed, n, d) => (await errorOf(name, seed, n, d)) < TOLERANCE);
    await fc.assert(property, { seed: 1, numRuns: IS_QUICK ? 6 : 20 });
    expect(tf.memory().numTensors).toBe(tensors);
  });

  test.runIf(TESTED_BACKEND === 'simd')('gives the same bits on one and three threads', async () => {
    const alone = await evaluate(ops, name, 2, 1101, 33);
    await backend.setThreads(3);
    const shared = await evaluate(ops, name, 2, 1101, 33);
    await backend.setThreads(1);
    alone.forEach((values, i) => expect(Buffer.from(shared[i].buffer).equals(Buffer.from(values.buffer))).toBe(true));
  });

  test.skipIf(isQuickStandIn)('matches its definition when cut into several ranges', async () => {
    expect(await errorOf(name, 2, 261, 33)).toBeLessThan(TOLERANCE);
  });

  test.runIf(name in DIFFERENTIABLE && !isQuickStandIn)('has the slope that finite differences measure', async () => {
    const both = tf.tidy(() => {
      const random = new Random(3);
      const [inputs, apply] = DIFFERENTIABLE[name](random, 6, 5);
      const total = (...xs) => tf.sum(tf.sin(apply(ops, ...xs)));
      const directions = inputs.map((x) => matrix(random, ...x.shape));
      const moved = (by) => total(...inputs.map((x, i) => tf.add(x, tf.mul(directions[i], by))));
      const slopes = tf
        .grads(total)(inputs)
        .map((g, i) => tf.sum(tf.mul(g, directions[i])));
      return [tf.addN(slopes), tf.div(tf.sub(moved(1e-3), moved(-1e-3)), 2e-3)];
    });
    expectClose(await both[0].data(), await both[1].data(), 0.01);
  });
});

test('a row that a batch repeats 20,000 times gets the sum of its gradients', async () => {
  const index = new Int32Array(20_001).fill(1).fill(2, 0, 1);
  const gradient = tf.grad((x) => tf.sum(ops.gather(pick(x, index))))(tf.zeros([3, 1]));
  expect(await gradient.array()).toEqual([[0], [20_000], [1]]);
});

test('a fused operation reads a cast as its numbers', async () => {
  const cast = tf.cast(tf.greater(tf.tensor2d([[2, -1, 3]]), 0), 'float32');
  expect(await ops.affine({ addends: [cast, cast] }).array()).toEqual([[2, 0, 2]]);
});

test('NaN counts as above every item, and ties with none', async () => {
  const [entries, excluded] = [fromRows(1, () => [0, 1]), fromRows(1, () => [])];
  const counts = ops.countRivals({ scores: tf.tensor2d([[NaN, 1, 0]]), entries, excluded });
  expect([...(await counts.data())]).toEqual([3, 0, 1, 1]);
});

test('expDigamma gives the known values of ψ', async () => {
  const euler = 0.5772156649;
  const known = [-euler - 2 * Math.LN2, -euler, 1 - euler, Math.log(1000) - 0.0005];
  for (const operations of [ops, plain]) {
    const actual = await operations.expDigamma(tf.tensor2d([[0.5, 1, 2, 1000]])).data();
    expectClose(actual.map(Math.log), known, 1e-5);
  }
});

test('what is recomputed has the gradients of what is kept, and leaks nothing', async () => {
  const tensors = tf.memory().numTensors;
  const [kept, again] = [(x, _, layer) => layer(x), recomputed].map((through) =>
    tf.tidy(() => {
      const random = new Random(7);
      const loss = (x, w) => {
        const layer = (rows) => ops.affine({ products: [[rows, w]], addends: [rows], activation: 'tanh' });
        return ops.sumSquares(ops.multiply(through(through(x, [w], layer), [w], layer), x));
      };
      return tf.concat(tf.grads(loss)([matrix(random, 9, 5), matrix(random, 5, 5)]));
    }),
  );
  expectClose(await again.data(), await kept.data());
  tf.dispose([kept, again]);
  expect(tf.memory().numTensors).toBe(tensors);
});

test('poolNearest keeps the nearest, and draws them in proportion to their weight', async () => {
  const pool = (count, seed) =>
    ops.poolNearest({
      queries: tf.zeros([count, 1]),
      values: tf.tensor2d([[1], [0]]),
      logits: tf.zeros([2, 1]),
      neighbours: fromRows(1, () => [0, 1]),
      segmentOf: new Int32Array(count),
      quotas: Int32Array.of(1),
      squared: true,
      seed,
    });
  expect(await pool(1).array()).toEqual([[0]]);
  expect(await tf.mean(pool(20_000, 5)).array()).toBeCloseTo(1 / (1 + Math.E), 2);
});

test('a GRU gives the hand-computed state', async () => {
  // r = z = ½ at both steps: h₁ = tanh(1)/2 and h₂ = h₁/2 + tanh(2·h₁/2)/2.
  const h1 = Math.tanh(1) / 2;
  const states = ops.gru({
    gateInputs: tf.zeros([2, 2]),
    candidateInputs: tf.tensor2d([[1], [0]]),
    gateWeights: tf.zeros([1, 2]),
    candidateWeights: tf.tensor2d([[2]]),
    starts: Int32Array.of(0, 0, 2),
    ends: Int32Array.of(1, 2, 2),
  });
  expectClose(await states.data(), [h1, h1 / 2 + Math.tanh(h1) / 2, 0], 1e-5);
});

test('values that were read, and slices, outlive the tensor that they came from', async () => {
  const source = tf.tensor1d([1, 2, 3, 4]);
  const [values, slice] = [await source.data(), tf.slice(source, 1, 2)];
  source.dispose();
  tf.tensor1d([9, 9, 9, 9]);
  expect([[...values], await slice.array()]).toEqual([
    [1, 2, 3, 4],
    [2, 3],
  ]);
});
