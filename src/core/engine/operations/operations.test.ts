import * as tf from '@tensorflow/tfjs-core';
import * as fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { floats, ints, range } from '../../arrays';
import { fromRows, offsetsOf } from '../../graph/sparse';
import { Random } from '../../random';
import { BACKEND_NAMES, ops, useBackend } from '../backends';
import { makeVariable } from '../parameters';
import { recomputed } from '../recomputed';
import { ACTIVATIONS, pick } from './contract';
import { plain } from './plain';

const matrix = (random, rows, width) =>
  tf.tensor2d(
    floats(rows * width, () => random.normal() * 0.6),
    [rows, width],
  );
const index = (random, length, bound) => ints(length, () => random.below(bound));

/** Each case gives inputs, and a function of them on some set of operations. Indices repeat and segments may be empty. */
const CASES = {
  gather(random, n, d) {
    const rows = index(random, n, 5);
    return [[matrix(random, 5, d)], (o, x) => o.gather(pick(x, rows))];
  },
  spmm(random, n, d) {
    const sparse = fromRows(n, (row) => index(random, row === 0 ? 2 : random.below(4), 7));
    if (random.below(2)) sparse.weights = floats(sparse.columns.length, () => random.normal());
    return [[matrix(random, 7, d)], (o, x) => o.spmm(sparse, x)];
  },
  roundTrip(random, n, d) {
    const sparse = fromRows(n, (row) => index(random, row === 0 ? 2 : random.below(4), 7));
    sparse.weights = floats(sparse.columns.length, () => random.uniform() / 2);
    return [[matrix(random, 7, d)], (o, x) => o.roundTrip(sparse, x)];
  },
  affine(random, n, d) {
    const [rows, activation, inner] = [
      index(random, n, 3),
      ACTIVATIONS[random.below(ACTIVATIONS.length)],
      1 + random.below(11),
    ];
    const shapes = [n, inner, inner, d, n, 2, 2, d, 3, d, n, d, 1, d];
    const inputs = Array.from({ length: 7 }, (_, i) => matrix(random, shapes[2 * i], shapes[2 * i + 1]));
    const terms = (x, w, x2, w2, shared, own, bias) => ({
      products: [
        [x, w],
        [x2, w2],
      ],
      addends: [pick(shared, rows), own],
      bias,
      activation,
    });
    return [inputs, (o, ...xs) => o.affine(terms(...xs))];
  },
  'affine with one product alone': (random, n, d) => [
    [matrix(random, n, 9), matrix(random, 9, d)],
    (o, x, w) => o.affine({ products: [[x, w]] }),
  ],
  multiply(random, n, d) {
    const rows = index(random, n, 4);
    return [[matrix(random, 4, d), matrix(random, n, d)], (o, a, b) => o.multiply(pick(a, rows), b)];
  },
  dot(random, n, d) {
    const rows = index(random, n, 4);
    return [[matrix(random, 4, d), matrix(random, n, d)], (o, a, b) => o.dot(pick(a, rows), b)];
  },
  softmax: (random, n, d) => [[matrix(random, n, d)], (o, x) => o.softmax(x)],
  dropout(random, n, d) {
    const seed = random.uint32();
    return [[matrix(random, n, d)], (o, x) => o.dropout(x, 0.3, seed)];
  },
  attend(random, n, d) {
    const offsets = offsetsOf([3, ...index(random, 8, 7)]);
    const [segmentOf, rows] = [index(random, n, 9).fill(0, 0, 1).sort(), index(random, n, 6)];
    const inputs = [matrix(random, 6, d), matrix(random, offsets[9], d), matrix(random, offsets[9], d)];
    return [
      [...inputs, matrix(random, d, 1)],
      (o, q, keys, values, vector) => o.attend({ queries: pick(q, rows), keys, values, vector, offsets, segmentOf }),
    ];
  },
  'affine whose addends are used again': (random, n, d) => [
    [matrix(random, n, d), matrix(random, n, d)],
    (o, a, b) => o.affine({ addends: [o.multiply(a, b), a, b] }),
  ],
  softmaxWithin(random, n) {
    const offsets = offsetsOf([2, ...index(random, n, 7)]);
    return [[matrix(random, offsets[n + 1], 1)], (o, x) => o.softmaxWithin(x, offsets)];
  },
  weightedSums(random, n, d) {
    const sparse = fromRows(n, (row) => index(random, row === 0 ? 2 : random.below(4), 7));
    return [
      [matrix(random, sparse.columns.length, 1), matrix(random, 7, d)],
      (o, w, x) => o.weightedSums(sparse, w, x),
    ];
  },
  poolNearest(random, n, d) {
    const neighbours = fromRows(8, (row) => index(random, row === 0 ? 5 : random.below(10), 12));
    const [quotas, segmentOf] = [ints(8, () => 1 + random.below(6)), index(random, n, 8).fill(0, 0, 1)];
    const choice = { queries: matrix(random, n, d), squared: n % 2 === 0, seed: d % 2 ? random.uint32() : undefined };
    return [
      [matrix(random, 12, d), matrix(random, neighbours.columns.length, 1)],
      (o, values, logits) => o.poolNearest({ values, logits, neighbours, quotas, segmentOf, ...choice }),
    ];
  },
  gru(random, n, d) {
    const starts = index(random, n, 40);
    const ends = starts.map((start, i) => start + (i === 0 ? 3 : random.below(6)));
    const recurrent = (width) => tf.div(matrix(random, d, width), Math.sqrt(d));
    return [
      [matrix(random, 45, 2 * d), matrix(random, 45, d), recurrent(2 * d), recurrent(d)],
      (o, gateInputs, candidateInputs, gateWeights, candidateWeights) =>
        o.gru({ gateInputs, candidateInputs, gateWeights, candidateWeights, starts, ends }),
    ];
  },
  bprLoss: (random, n, d) => [[tf.mul(matrix(random, n, d + 1), 10)], (o, x) => o.bprLoss(x)],
  sumSquares: (random, n, d) => [[matrix(random, n, d)], (o, x) => o.sumSquares(x)],
  'sumSquares with weights'(random, n, d) {
    const weights = floats(n, () => random.uniform());
    return [[matrix(random, n, d)], (o, x) => o.sumSquares(x, weights)];
  },
};

/** The result, then the gradient of a random projection of it for each input. */
function evaluate(operations, name, seed, n, d) {
  return tf.tidy(() => {
    const random = new Random(seed);
    const [inputs, apply] = CASES[name](random, n, d);
    const y = apply(operations, ...inputs);
    const dy = tf.reshape(matrix(random, y.size, 1), y.shape);
    const gradients = tf.grads((...xs) => apply(operations, ...xs))(inputs, dy);
    return [y, ...gradients].map((tensor) => tensor.dataSync());
  });
}

function expectClose(actual, expected, tolerance = 1e-4) {
  expect(actual.length).toBe(expected.length);
  const scale = expected.reduce((most, value) => Math.max(most, Math.abs(value)), 1);
  const error = expected.reduce((most, value, i) => Math.max(most, Math.abs(value - actual[i])), 0);
  expect(error).toBeLessThan(tolerance * scale);
}

describe.each(BACKEND_NAMES)('%s', (backendName) => {
  let backend;
  beforeAll(async () => {
    backend = await useBackend(backendName);
  });

  describe.each(Object.keys(CASES))('%s', (name) => {
    test('matches its definition in values and gradients, and leaks nothing', () => {
      const tensors = tf.memory().numTensors;
      const sizes = [fc.integer(), fc.integer({ min: 1, max: 70 }), fc.integer({ min: 1, max: 19 })];
      const property = fc.property(...sizes, (seed, n, d) => {
        const [fused, defined] = [evaluate(ops, name, seed, n, d), evaluate(plain, name, seed, n, d)];
        defined.forEach((values, i) => expectClose(fused[i], values));
      });
      fc.assert(property, { seed: 1, numRuns: 20 });
      expect(tf.memory().numTensors).toBe(tensors);
    });

    test('gives the same bits on one and three threads, when cut into many ranges', async () => {
      const alone = evaluate(ops, name, 2, 1101, 33);
      await backend.setThreads(3);
      const shared = evaluate(ops, name, 2, 1101, 33);
      await backend.setThreads(1);
      alone.forEach((values, i) => expect(Buffer.from(shared[i].buffer).equals(Buffer.from(values.buffer))).toBe(true));
    });

    test('matches its definition when cut into several ranges', () => {
      const [fused, defined] = [evaluate(ops, name, 2, 261, 33), evaluate(plain, name, 2, 261, 33)];
      defined.forEach((values, i) => expectClose(fused[i], values));
    });

    test('has the slope that finite differences measure', () => {
      tf.tidy(() => {
        const random = new Random(3);
        const [inputs, apply] = CASES[name](random, 6, 5);
        const total = (...xs) => tf.sum(tf.sin(apply(ops, ...xs)));
        const directions = inputs.map((x) => matrix(random, ...x.shape));
        const moved = (by) => total(...inputs.map((x, i) => tf.add(x, tf.mul(directions[i], by)))).arraySync();
        const slopes = tf
          .grads(total)(inputs)
          .map((g, i) => tf.sum(tf.mul(g, directions[i])));
        expectClose([tf.addN(slopes).arraySync()], [(moved(1e-3) - moved(-1e-3)) / 2e-3], 0.01);
      });
    });
  });

  test.each([undefined, Int32Array.of(4, 0, 2)])('adam matches its definition at rows %s', (rows) => {
    const [fused, defined] = [ops, plain].map((operations) => {
      const random = new Random(4);
      const [weights, means, squares] = [0, 1, 2].map(() =>
        makeVariable(
          [6, 7],
          floats(42, () => random.uniform()),
        ),
      );
      const gradient = matrix(random, rows?.length ?? 6, 7);
      operations.adam({ weights, means, squares, gradient, rows, rate: 0.1, epsilon: 1e-8, beta1: 0.9, beta2: 0.99 });
      return [weights, means, squares].map((variable) => variable.dataSync());
    });
    defined.forEach((values, i) => expectClose(fused[i], values, 1e-6));
  });

  test('expDigamma gives the known values of ψ', () => {
    const euler = 0.5772156649;
    const known = [-euler - 2 * Math.LN2, -euler, 1 - euler, Math.log(1000) - 0.0005];
    for (const operations of [ops, plain]) {
      const actual = operations.expDigamma(tf.tensor2d([[0.5, 1, 2, 1000]])).dataSync();
      expectClose(actual.map(Math.log), known, 1e-5);
    }
  });

  test('inferTopics matches its definition', () => {
    const random = new Random(5);
    const documents = fromRows(30, () => random.shuffle(range(12)).slice(0, random.below(8)));
    const wordTopics = tf.abs(matrix(random, 12, 5));
    const inference = { documents, wordTopics, copies: ints(30, () => 1 + random.below(3)), prior: 0.2, rounds: 6 };
    const [fused, defined] = [ops.inferTopics(inference), plain.inferTopics(inference)];
    expectClose(fused.gammas.dataSync(), defined.gammas.dataSync());
    expectClose(fused.expected.dataSync(), defined.expected.dataSync());
  });

  test('spread and gram match their definitions', () => {
    const random = new Random(6);
    const parts = [300, 9].map((rows) => [
      fromRows(rows, () => index(random, random.below(5), 40)),
      matrix(random, rows, 35),
    ]);
    parts[0][0].weights = floats(parts[0][0].columns.length, () => random.normal());
    expectClose(ops.spread(parts, 40).dataSync(), plain.spread(parts, 40).dataSync());
    expectClose(ops.gram(parts[0][1]).dataSync(), plain.gram(parts[0][1]).dataSync());
  });

  test('what is recomputed has the gradients of what is kept, and leaks nothing', () => {
    const tensors = tf.memory().numTensors;
    const [kept, again] = [(x, _, layer) => layer(x), recomputed].map((through) =>
      tf.tidy(() => {
        const random = new Random(7);
        const loss = (x, w) => {
          const layer = (rows) => ops.affine({ products: [[rows, w]], addends: [rows], activation: 'tanh' });
          return ops.sumSquares(ops.multiply(through(through(x, [w], layer), [w], layer), x));
        };
        return tf
          .grads(loss)([matrix(random, 9, 5), matrix(random, 5, 5)])
          .map((g) => g.dataSync());
      }),
    );
    kept.forEach((values, i) => expectClose(again[i], values));
    expect(tf.memory().numTensors).toBe(tensors);
  });

  test('crossDot, countRivals and topK match their definitions', () => {
    const sizes = [fc.integer(), fc.integer({ min: 1, max: 9 }), fc.integer({ min: 1, max: 300 })];
    const property = fc.property(...sizes, (seed, rows, width) => {
      const random = new Random(seed);
      const [a, b] = [matrix(random, rows, 7), matrix(random, width, 7)];
      expectClose(ops.crossDot(a, b).dataSync(), plain.crossDot(a, b).dataSync());

      const scores = tf.round(tf.mul(plain.crossDot(a, b), 5));
      const some = () => fromRows(rows, () => [...new Set(index(random, 1 + random.below(4), width).sort())]);
      const rivals = { scores, entries: some(), excluded: some(), copies: ints(width, () => 1 + random.below(3)) };
      expect(ops.countRivals(rivals).arraySync()).toEqual(plain.countRivals(rivals).arraySync());
      const [fused, defined] = [ops, plain].map((o) => o.topK(scores, 6, rivals.excluded).columns.arraySync());
      expect(fused).toEqual(defined);
    });
    fc.assert(property, { seed: 1, numRuns: 40 });
  });

  test('poolNearest keeps the nearest, and draws them in proportion to their weight', () => {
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
    expect(pool(1).arraySync()).toEqual([[0]]);
    expect(tf.mean(pool(20_000, 5)).arraySync()).toBeCloseTo(1 / (1 + Math.E), 2);
  });

  test('a GRU gives the hand-computed state', () => {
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
    expectClose(states.dataSync(), [h1, h1 / 2 + Math.tanh(h1) / 2, 0], 1e-5);
  });

  test('values that were read, and slices, outlive the tensor that they came from', () => {
    const source = tf.tensor1d([1, 2, 3, 4]);
    const [values, slice] = [source.dataSync(), tf.slice(source, 1, 2)];
    source.dispose();
    tf.tensor1d([9, 9, 9, 9]);
    expect([[...values], slice.arraySync()]).toEqual([
      [1, 2, 3, 4],
      [2, 3],
    ]);
  });
});
