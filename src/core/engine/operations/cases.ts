// Random uses of every operation, by which a backend is held to the plain definitions: in the tests, and on a user's GPU.
import * as tf from '@tensorflow/tfjs-core';
import { floats, ints, range } from '../../arrays';
import { fromRows, offsetsOf, type Sparse } from '../../graph/sparse';
import { Random } from '../../random';
import { onBackend, ops } from '../backends';
import { makeVariable } from '../parameters';
import { ACTIVATIONS, pick, type Affine, type Operations } from './contract';
import type { Matrix } from './kernels';
import { plain } from './plain';

/** Of the largest value, or of one. */
export const TOLERANCE = 1e-4;

type Case = (random: Random, n: number, d: number) => [Matrix[], (o: Operations, ...inputs: Matrix[]) => tf.Tensor];

export const matrix = (random: Random, rows: number, width: number): Matrix =>
  tf.tensor2d(
    floats(rows * width, () => random.normal() * 0.6),
    [rows, width],
  );
const index = (random: Random, length: number, bound: number): Int32Array => ints(length, () => random.below(bound));

/** Each case gives inputs, and a function of them on some set of operations. Indices repeat and segments may be empty. */
export const DIFFERENTIABLE: Record<string, Case> = {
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
    const terms = (...[x, w, x2, w2, shared, own, bias]: Matrix[]): Affine => ({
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
    const recurrent = (width: number): Matrix => tf.div(matrix(random, d, width), Math.sqrt(d));
    return [
      [matrix(random, 45, 2 * d), matrix(random, 45, d), recurrent(2 * d), recurrent(d)],
      (o, gateInputs, candidateInputs, gateWeights, candidateWeights) =>
        o.gru({ gateInputs, candidateInputs, gateWeights, candidateWeights, starts, ends }),
    ];
  },
  bprLoss: (random, n, d) => [[tf.mul<Matrix>(matrix(random, n, d + 1), 10)], (o, x) => o.bprLoss(x)],
  sumSquares: (random, n, d) => [[matrix(random, n, d)], (o, x) => o.sumSquares(x)],
  'sumSquares with weights'(random, n, d) {
    const weights = floats(n, () => random.uniform());
    return [[matrix(random, n, d)], (o, x) => o.sumSquares(x, weights)];
  },
};

function adam(o: Operations, random: Random, n: number, d: number, rows?: Int32Array): Matrix[] {
  const start = (): Float32Array => floats(n * d, () => random.uniform());
  const [weights, means, squares] = [0, 1, 2].map(() => makeVariable([n, d], start()));
  for (let step = 0; step < 2; step++) {
    const gradient = matrix(random, rows?.length ?? n, d);
    o.adam({ weights, means, squares, gradient, rows, rate: 0.1, epsilon: 1e-8, beta1: 0.9, beta2: 0.99 });
  }
  const results = [weights, means, squares].map((variable) => tf.clone<Matrix>(variable));
  tf.dispose([weights, means, squares]);
  return results;
}

/** Whole numbers, so that many tie, and some of their columns. */
function ranked(random: Random, n: number, d: number): [Matrix, Sparse, Sparse] {
  const some = (): Sparse => fromRows(d, () => [...new Set(index(random, 1 + random.below(4), 4 * n).sort())]);
  const scores = floats(4 * n * d, () => Math.round(5 * random.normal()));
  return [tf.tensor2d(scores, [d, 4 * n]), some(), some()];
}

const WITHOUT_GRADIENT: Record<string, (o: Operations, random: Random, n: number, d: number) => tf.Tensor[]> = {
  adam,
  'adam on some rows': (o, random, n, d) => adam(o, random, n + 2, d, random.shuffle(range(n + 2)).slice(2)),
  spread(o, random, n, d) {
    const parts = [n, 9].map((rows): [Sparse, Matrix] => [
      fromRows(rows, (row) => index(random, row === 0 ? 2 : random.below(5), 4)),
      matrix(random, rows, d),
    ]);
    parts[0][0].weights = floats(parts[0][0].columns.length, () => random.normal());
    return [o.spread(parts, 5)];
  },
  gram: (o, random, n, d) => [o.gram(matrix(random, n, d))],
  crossDot: (o, random, n, d) => [o.crossDot(matrix(random, d, 7), matrix(random, 4 * n, 7))],
  countRivals(o, random, n, d) {
    const [scores, entries, excluded] = ranked(random, n, d);
    return [o.countRivals({ scores, entries, excluded })];
  },
  topK(o, random, n, d) {
    const [scores, excluded] = ranked(random, n, d);
    const { columns, values } = o.topK(scores, 6, excluded);
    return [columns, tf.maximum(values, -99)];
  },
  inferTopics(o, random, n, d) {
    const documents = fromRows(n, (row) => random.shuffle(range(12)).slice(0, row === 0 ? 3 : random.below(8)));
    const [wordTopics, copies] = [tf.abs(matrix(random, 12, d)), ints(n, () => 1 + random.below(3))];
    return Object.values(o.inferTopics({ documents, wordTopics, copies, prior: 0.2, rounds: 3 }));
  },
};

export const CASE_NAMES: string[] = [...Object.keys(DIFFERENTIABLE), ...Object.keys(WITHOUT_GRADIENT)];

/** The result, then the gradient of a random projection of it for each input. */
export async function evaluate(
  operations: Operations,
  name: string,
  seed: number,
  n: number,
  d: number,
): Promise<Float32Array[]> {
  const tensors = tf.tidy(() => {
    const random = new Random(seed);
    if (name in WITHOUT_GRADIENT) return WITHOUT_GRADIENT[name](operations, random, n, d);
    const [inputs, apply] = DIFFERENTIABLE[name](random, n, d);
    const y = apply(operations, ...inputs);
    const dy = tf.reshape(matrix(random, y.size, 1), y.shape);
    return [y, ...tf.grads((...xs) => apply(operations, ...(xs as Matrix[])))(inputs, dy)];
  });
  return Promise.all(tensors.map((tensor) => tensor.data<'float32'>())).finally(() => tf.dispose(tensors));
}

/** NaN if either has one. */
export function relativeError(actual: ArrayLike<number>, expected: ArrayLike<number>): number {
  let [error, scale] = [actual.length === expected.length ? 0 : Infinity, 1];
  for (let i = 0; i < expected.length; i++)
    [error, scale] = [Math.max(error, Math.abs(actual[i] - expected[i])), Math.max(scale, Math.abs(expected[i]))];
  return error / scale;
}

/** Of the active backend, against the plain definition in TensorFlow.js's own CPU kernels. */
export async function errorOf(name: string, seed: number, n: number, d: number): Promise<number> {
  const actual = await evaluate(ops, name, seed, n, d);
  const defined = await onBackend('simd', () => evaluate(plain, name, seed, n, d));
  return Math.max(...defined.map((values, i) => relativeError(actual[i], values)));
}
