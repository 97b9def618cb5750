// What each operation means, in stock TensorFlow.js. A backend without a fused kernel runs these.
import * as tf from '@tensorflow/tfjs-core';
import { floats, ints, range, select } from '../../arrays';
import { entryRows, rowCount, selectRows, transpose, type Sparse } from '../../graph/sparse';
import { scramble } from '../../random';
import { column, GUMBEL, pick, picked } from './contract';
import type {
  AdamUpdate,
  Affine,
  Attention,
  Gru,
  NearestPooling,
  Operations,
  Rivals,
  Rows,
  TopicInference,
} from './contract';

type Matrix = tf.Tensor2D;

const indices = (values: Int32Array): tf.Tensor1D => tf.tensor1d(values, 'int32');

function gather(rows: Rows): Matrix {
  const { source, index } = picked(rows);
  return index ? tf.gather(source, indices(index)) : source;
}

function sumInto(x: Matrix, targets: Int32Array, count: number): Matrix {
  return tf.unsortedSegmentSum(x, indices(targets), count);
}

function spmm(matrix: Sparse, x: Matrix): Matrix {
  const entries = gather(pick(x, matrix.columns));
  const weighted = matrix.weights ? tf.mul<Matrix>(entries, column(matrix.weights)) : entries;
  return sumInto(weighted, entryRows(matrix.offsets), rowCount(matrix));
}

function affine({ products = [], addends = [], bias, activation = 'none' }: Affine): Matrix {
  const terms = [...products.map(([x, w]) => tf.matMul<Matrix>(x, w)), ...addends.map(gather), ...(bias ? [bias] : [])];
  const total = terms.reduce((a, b) => tf.add(a, b));
  if (activation === 'leaky') return tf.leakyRelu(total, 0.01);
  return activation === 'none' ? total : tf[activation](total);
}

const multiply = (a: Rows, b: Rows): Matrix => tf.mul(gather(a), gather(b));
const dot = (a: Rows, b: Rows): Matrix => tf.sum(multiply(a, b), 1, true);

function dropout(x: Matrix, rate: number, seed: number): Matrix {
  const mask = floats(x.size, (position) =>
    scramble(seed + position) < Math.floor(rate * 2 ** 32) ? 0 : 1 / (1 - rate),
  );
  return tf.mul(x, tf.tensor2d(mask, x.shape));
}

function softmaxWithin(logits: Matrix, offsets: Int32Array): Matrix {
  const owners = entryRows(offsets);
  // tfjs has no segment maximum, so each segment is shifted by its first logit.
  const weights = tf.exp(tf.minimum<Matrix>(tf.sub(logits, gather(pick(logits, select(offsets, owners)))), 80));
  return tf.div(weights, gather(pick(sumInto(weights, owners, offsets.length - 1), owners)));
}

function weightedSums(matrix: Sparse, weights: Matrix, x: Matrix): Matrix {
  return sumInto(tf.mul(weights, gather(pick(x, matrix.columns))), entryRows(matrix.offsets), rowCount(matrix));
}

/** Each query's keys, and the weight of each as a column, by any backend's operations. */
export function attentionWeights(
  { queries, keys, vector, offsets, segmentOf }: Attention,
  { affine, gather, softmaxWithin } = plain,
): [Sparse, Matrix] {
  const members = selectRows({ offsets, columns: range(keys.shape[0]) }, segmentOf);
  const owners = entryRows(members.offsets);
  const hidden = affine({
    addends: [pick(keys, members.columns), pick(gather(picked(queries)), owners)],
    activation: 'relu',
  });
  return [members, softmaxWithin(affine({ products: [[hidden, vector]] }), members.offsets)];
}

function attend(attention: Attention): Matrix {
  return weightedSums(...attentionWeights(attention), attention.values);
}

/** A value that the gradient does not reach. */
const constant = (make: () => Matrix): Matrix => tf.customGrad(() => ({ value: make(), gradFunc: () => [] }))();

/** Each query's rows of `values`, and their weights as a column: zero unless kept. By any backend's operations. */
export function nearestWeights(
  { queries, values, neighbours, logits, segmentOf, quotas, squared, seed }: NearestPooling,
  { gather, dot, spmm, softmaxWithin } = plain,
): [Sparse, Matrix] {
  const { offsets, columns: entries } = selectRows({ ...neighbours, columns: range(logits.size) }, segmentOf);
  const [owners, columns] = [entryRows(offsets), select(neighbours.columns, entries)];
  const luck = floats(owners.length, (i) =>
    seed === undefined ? 0 : GUMBEL[scramble(seed + 1024 * owners[i] + i - offsets[owners[i]]) >>> 22],
  );
  const isKept = constant(() => {
    const apart = tf.sub<Matrix>(gather(pick(queries, owners)), gather(pick(values, columns)));
    const keys = tf.sub<Matrix>(column(luck), squared ? dot(apart, apart) : tf.sqrt(dot(apart, apart)));
    const rivals = selectRows({ offsets, columns: range(owners.length) }, owners);
    const judged = entryRows(rivals.offsets);
    const isAbove = tf.greater<Matrix>(gather(pick(keys, rivals.columns)), gather(pick(keys, judged)));
    const above = spmm({ offsets: rivals.offsets, columns: range(judged.length) }, tf.cast(isAbove, 'float32'));
    return tf.cast(
      tf.less<Matrix>(above, column(floats(owners.length, (i) => quotas[segmentOf[owners[i]]]))),
      'float32',
    );
  });
  const shares = tf.mul<Matrix>(softmaxWithin(gather(pick(logits, entries)), offsets), isKept);
  const totals = spmm({ offsets, columns: range(owners.length) }, shares);
  return [{ offsets, columns }, tf.div(shares, gather(pick(totals, owners)))];
}

function poolNearest(pooling: NearestPooling): Matrix {
  return weightedSums(...nearestWeights(pooling), pooling.values);
}

/** One at each of the entries, and otherwise zero. */
function marked({ offsets, columns }: Sparse, [rows, width]: Matrix['shape']): Matrix {
  const places = entryRows(offsets).map((row, entry) => row * width + columns[entry]);
  return tf.reshape(sumInto(tf.ones([places.length, 1]), places, rows * width), [rows, width]);
}

function countRivals({ scores, entries, excluded }: Rivals): Matrix {
  const [width, weights] = [scores.shape[1], tf.sub<Matrix>(1, marked(excluded, scores.shape))];
  const owners = entryRows(entries.offsets);
  const places = owners.map((row, entry) => row * width + entries.columns[entry]);
  const [own, lines] = [gather(pick(tf.reshape(scores, [-1, 1]), places)), gather(pick(scores, owners))];
  const count = (test: tf.Tensor): Matrix => dot(tf.cast(test as Matrix, 'float32'), pick(weights, owners));
  return tf.concat([count(tf.logicalNot(tf.lessEqual(lines, own))), count(tf.equal(lines, own))], 1);
}

function topK(scores: Matrix, k: number, excluded: Sparse): { columns: Matrix; values: Matrix } {
  const lowest = (width: number): Matrix => tf.fill([scores.shape[0], width], -Infinity);
  const masked = tf.where(tf.greater(marked(excluded, scores.shape), 0), lowest(scores.shape[1]), scores);
  const { values, indices: best } = tf.topk(tf.concat([masked, lowest(k)], 1), k);
  return { values, columns: tf.where(tf.isInf(values), tf.fill(values.shape, -1), tf.cast(best, 'float32')) };
}

function gru({ gateInputs, candidateInputs, gateWeights, candidateWeights, starts, ends }: Gru): Matrix {
  let h: Matrix = tf.zeros([starts.length, candidateWeights.shape[0]]);
  for (let step = 0; starts.some((start, i) => start + step < ends[i]); step++) {
    const live = floats(starts.length, (i) => Number(starts[i] + step < ends[i]));
    const rows = ints(starts.length, (i) => live[i] * (starts[i] + step));
    const gates = tf.sigmoid(affine({ products: [[h, gateWeights]], addends: [pick(gateInputs, rows)] }));
    const [r, z] = tf.split<Matrix>(gates, 2, 1);
    const products: Affine['products'] = [[tf.mul(r, h), candidateWeights]];
    const candidate = affine({ products, addends: [pick(candidateInputs, rows)], activation: 'tanh' });
    h = tf.add(h, tf.mul(tf.mul(column(live), tf.sub(1, z)), tf.sub(candidate, h)));
  }
  return h;
}

function bprLoss(scores: Matrix): tf.Scalar {
  const [positive, negatives] = tf.split(scores, [1, scores.shape[1] - 1], 1);
  return tf.mean(tf.softplus(tf.sub(negatives, positive)));
}

function adam({ weights, means, squares, gradient, rows, rate, epsilon, beta1, beta2 }: AdamUpdate): void {
  const read = (table: tf.Variable): Matrix => gather(pick(table as Matrix, rows));
  const write = (table: tf.Variable, values: tf.Tensor): void =>
    table.assign(rows ? tf.tensorScatterUpdate(table, tf.expandDims(indices(rows), 1), values) : values);
  tf.tidy(() => {
    const mean = tf.add(tf.mul(read(means), beta1), tf.mul(gradient, 1 - beta1));
    const square = tf.add(tf.mul(read(squares), beta2), tf.mul(tf.square(gradient), 1 - beta2));
    write(weights, tf.sub(read(weights), tf.mul(tf.div(mean, tf.add(tf.sqrt(square), epsilon)), rate)));
    write(means, mean);
    write(squares, square);
  });
}

function expDigamma(x: Matrix): Matrix {
  const steps = tf.addN([0, 1, 2, 3].map((i) => tf.reciprocal(tf.add(x, i))));
  const y = tf.add(x, 4);
  const tail = tf.addN([tf.div(1 / 2, y), tf.div(1 / 12, tf.square(y)), tf.div(-1 / 120, tf.pow(y, 4))]);
  return tf.exp(tf.sub<Matrix>(tf.sub(tf.log(y), tail), tf.minimum(steps, 30)));
}

function inferTopics({ documents, wordTopics, copies, prior, rounds }: TopicInference): {
  gammas: Matrix;
  expected: Matrix;
} {
  const owners = entryRows(documents.offsets);
  let gammas: Matrix = tf.ones([rowCount(documents), wordTopics.shape[1]]);
  let shares: Matrix = tf.zeros([owners.length, wordTopics.shape[1]]);
  for (let round = 0; round < rounds; round++) {
    const joint = multiply(pick(expDigamma(gammas), owners), pick(wordTopics, documents.columns));
    shares = tf.div(joint, tf.sum(joint, 1, true));
    gammas = tf.add(sumInto(shares, owners, rowCount(documents)), prior);
  }
  const counted = tf.mul<Matrix>(shares, column(floats(owners.length, (entry) => copies[owners[entry]])));
  return { gammas, expected: sumInto(counted, documents.columns, wordTopics.shape[0]) };
}

export const plain: Operations = {
  gather,
  spmm,
  roundTrip: (matrix, x) => spmm(transpose(matrix, x.shape[0]), spmm(matrix, x)),
  affine,
  multiply,
  dot,
  softmax: (x) => tf.softmax(x),
  dropout,
  attend,
  softmaxWithin,
  weightedSums,
  poolNearest,
  gru,
  bprLoss,
  sumSquares: (x, weights) => tf.sum(weights ? tf.mul(tf.square(x), column(weights)) : tf.square(x)),
  adam,
  spread: (parts, count) => tf.addN(parts.map(([matrix, x]) => spmm(transpose(matrix, count), x))),
  expDigamma,
  inferTopics,
  gram: (x) => tf.matMul(x, x, true, false),
  crossDot: (a, b) => tf.matMul(a, b, false, true),
  countRivals,
  topK,
};
