// Rows, sparse products and dense layers, on TensorFlow's kernels.
import * as tf from '@tensorflow/tfjs-core';
import { range } from '../../arrays';
import { rowCount } from '../../graph/sparse';
import { entryRows } from '../gpu/structure';
import { pick, type Picked } from '../operations/contract';
import type { EntryWeights, GruKernels, Kernels, Matrix } from '../operations/kernels';
import { run, type Operand } from './backend';
import { attribute, typeAttribute } from './binding';

const LEAK = attribute('alpha', 'float', 0.01);
const KEEP = attribute('keep_dims', 'bool', true);

export const take = (source: Operand, index: Operand): Matrix => run('GatherV2', [source, index, { host: 0 }]);
const sumAlong = (x: Operand, axis: number): Matrix => run('Sum', [x, { host: axis }], KEEP);
export const asFloat = (x: Operand): Matrix => run('Cast', [x], typeAttribute('DstT', 'float32'));
export const sumInto = (x: Operand, targets: Operand, count: number): Matrix =>
  run('UnsortedSegmentSum', [x, targets, { host: count }]);

let counting = range(1024);

/** 0, 1, …, as int64. TensorFlow's Range would read its limits back from the device. */
export function positions(count: number): Matrix {
  if (counting.length < count) counting = range(2 * count);
  return run('Slice', [counting, { host: [0] }, { host: [count] }]);
}

/** `scramble` of random.ts, in the low half of an int64. */
export function scrambled(values: Operand): Matrix {
  const low = (x: Operand): Matrix => run('BitwiseAnd', [x, 0xffffffffn]);
  const fold = (x: Matrix, shift: bigint): Matrix => run('BitwiseXor', [x, run('RightShift', [x, shift])]);
  const times = (x: Matrix, factor: bigint): Matrix => low(run('Mul', [x, factor]));
  return fold(times(fold(times(fold(low(values), 16n), 0x7feb352dn), 15n), 0x846ca68bn), 16n);
}

const rowsOf = ({ source, index }: Picked): Matrix => (index ? take(source, index) : source);
const weighted = (rows: Matrix, weights?: EntryWeights): Matrix => (weights ? run('Mul', [rows, weights]) : rows);
const multiplyRows = (a: Picked, b: Picked): Matrix => run('Mul', [rowsOf(a), rowsOf(b)]);
const product = (a: Matrix, b: Matrix, transposed?: 'a' | 'b'): Matrix =>
  run('MatMul', [a, b], ...(transposed ? [attribute(`transpose_${transposed}`, 'bool', true)] : []));

/** A result is freed apart from the inputs, so it is never one of them. */
const own = (y: Matrix, ...inputs: Matrix[]): Matrix => (inputs.includes(y) ? tf.clone(y) : y);

const scatter: Kernels['scatter'] = (count, targets, entries, weights) => {
  const rows = weighted(rowsOf(entries), weights);
  return targets ? sumInto(rows, targets, count) : own(rows, entries.source);
};

function softmaxWithin(x: Matrix, offsets: Int32Array): Matrix {
  const [owners, count] = [entryRows(offsets), offsets.length - 1];
  const powers = run('Exp', [run('Sub', [x, take(run('UnsortedSegmentMax', [x, owners, { host: count }]), owners)])]);
  return run('RealDiv', [powers, take(sumInto(powers, owners, count), owners)]);
}

export const rowKernels: Omit<Kernels, keyof GruKernels> = {
  entryRows,
  gather: (rows) => own(rowsOf(rows), rows.source),
  scatter,
  multiplyRows,
  dotRows: (a, b) => sumAlong(multiplyRows(a, b), 1),
  timesTransposed: (a, b) => product(a, b, 'b'),
  transposedTimes: (a, b) => product(a, b, 'a'),
  sumRows: (x) => sumAlong(x, 0),

  multiplySparse(matrix, weights, x) {
    const [owners, count] = [entryRows(matrix.offsets), rowCount(matrix)];
    if (owners.length === 0) return tf.zeros([count, x.shape[1]]);
    if (weights) return scatter(count, owners, pick(x, matrix.columns), weights);
    return run('SparseSegmentSumWithNumSegments', [x, matrix.columns, owners, { host: count }]);
  },

  spread: (parts, count) =>
    parts
      .map(([{ offsets, columns, weights }, x]) => scatter(count, columns, pick(x, entryRows(offsets)), weights))
      .reduce((total, part) => run('AddV2', [total, part])),

  affine({ products, addends, bias, activation }) {
    const terms = [...products.map(([x, w]) => product(x, w)), ...addends.map(rowsOf), ...(bias ? [bias] : [])];
    const total = terms.reduce((a, b) => run('AddV2', [a, b]));
    if (activation === 'none') return own(total, ...addends.map(({ source }) => source));
    if (activation === 'leaky') return run('LeakyRelu', [total], LEAK);
    return run({ relu: 'Relu', tanh: 'Tanh', sigmoid: 'Sigmoid' }[activation], [total]);
  },

  activationGradient(dy, y, activation) {
    if (activation === 'leaky') return run('LeakyReluGrad', [dy, y], LEAK);
    if (activation === 'relu') return run('ReluGrad', [dy, y]);
    return run(activation === 'tanh' ? 'TanhGrad' : 'SigmoidGrad', [y, dy]);
  },

  softmax: (x, offsets) => (offsets ? softmaxWithin(x, offsets) : run('Softmax', [x])),

  softmaxGradient(dy, y, offsets) {
    const parts = run('Mul', [dy, y]);
    const means = offsets
      ? take(sumInto(parts, entryRows(offsets), offsets.length - 1), entryRows(offsets))
      : sumAlong(parts, 1);
    return run('Mul', [y, run('Sub', [dy, means])]);
  },

  dropout(x, threshold, factor, seed) {
    const draws = scrambled(run('AddV2', [positions(x.size), BigInt(seed)]));
    const isKept = tf.reshape(run('GreaterEqual', [draws, BigInt(threshold)]), x.shape);
    return run('Mul', [x, run('SelectV2', [isKept, factor, 0])]);
  },
};
