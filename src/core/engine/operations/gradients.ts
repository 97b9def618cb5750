// The operations and their gradients, over any backend's kernels.
import * as tf from '@tensorflow/tfjs-core';
import type { Sparse } from '../../graph/sparse';
import { countRows, pick, picked, type Affine, type Operations, type Picked, type Rows } from './contract';
import { differentiable, type Kernels, type Layer, type Matrix } from './kernels';
import { gruOver } from './recurrence';

/** The gradient of a picked operand's source, given that of its rows. */
export function unpick({ scatter }: Pick<Kernels, 'scatter'>, gradient: Matrix, { source, index }: Picked): Matrix {
  return index ? scatter(source.shape[0], index, { source: gradient }) : gradient;
}

/** For a linear map that is its own transpose, and so its own gradient. */
export function symmetric(x: Matrix, map: (values: Matrix) => Matrix): Matrix {
  const apply = (values: Matrix): [Matrix] => [map(values)];
  return differentiable([x], () => apply(x), apply);
}

function layerOf({ products = [], addends: addendRows = [], bias, activation = 'none' }: Affine): Layer {
  const addends = addendRows.map(picked);
  const rows = products.length > 0 ? products[0][0].shape[0] : countRows(addends[0]);
  const width = (products[0]?.[1] ?? addends[0].source).shape[1];
  const fits =
    products.every(([x, w]) => x.shape[0] === rows && x.shape[1] === w.shape[0] && w.shape[1] === width) &&
    addends.every((addend) => countRows(addend) === rows && addend.source.shape[1] === width);
  if (!fits || (bias && bias.size !== width)) throw new RangeError('The terms of an affine layer differ in shape.');
  return { products, addends, bias, activation, shape: [rows, width] };
}

export function withGradients(kernels: Kernels): Partial<Operations> {
  const { multiplySparse, spread, scatter, multiplyRows, dotRows, transposedTimes } = kernels;

  function affine(terms: Affine): Matrix {
    const layer = layerOf(terms);
    const { products, addends, bias, activation } = layer;
    const backward = (dy: Matrix, inputs: Matrix[], y: Matrix): Matrix[] => {
      const dSum = activation === 'none' ? dy : kernels.activationGradient(dy, y, activation);
      return [
        ...products.flatMap((_, i) => [
          kernels.timesTransposed(dSum, inputs[2 * i + 1]),
          transposedTimes(inputs[2 * i], dSum),
        ]),
        ...addends.map((addend) => unpick(kernels, dSum, addend)),
        ...(bias ? [kernels.sumRows(dSum)] : []),
      ];
    };
    const inputs = [...products.flat(), ...addends.map(({ source }) => source), ...(bias ? [bias] : [])];
    return differentiable(inputs, () => [kernels.affine(layer)], backward);
  }

  /** A product of two operands, whose gradient for each is `through` the other. */
  const bilinear =
    (product: Kernels['dotRows'], through: (dy: Matrix, own: Picked, other: Picked) => Matrix) =>
    (left: Rows, right: Rows): Matrix => {
      const [a, b] = [picked(left), picked(right)];
      if (countRows(a) !== countRows(b) || a.source.shape[1] !== b.source.shape[1])
        throw new RangeError('The two factors differ in shape.');
      return differentiable(
        [a.source, b.source],
        () => [product(a, b)],
        (dy, saved) => [through(dy, a, pick(saved[1], b.index)), through(dy, b, pick(saved[0], a.index))],
      );
    };

  const softmax = (x: Matrix, offsets?: Int32Array): Matrix =>
    differentiable(
      [x],
      () => [kernels.softmax(x, offsets)],
      (dy, _, y) => [kernels.softmaxGradient(dy, y, offsets)],
    );

  const weightedSums = (matrix: Sparse, weights: Matrix, x: Matrix): Matrix =>
    differentiable(
      [weights, x],
      () => [multiplySparse(matrix, weights, x)],
      (dy, saved) => {
        const byEntry = pick(dy, kernels.entryRows(matrix.offsets));
        return [
          dotRows(byEntry, pick(saved[1], matrix.columns)),
          scatter(x.shape[0], matrix.columns, byEntry, saved[0]),
        ];
      },
    );

  function sumSquares(x: Matrix, weights?: Float32Array): tf.Scalar {
    const weighted = (rows: Matrix): Matrix => (weights ? scatter(x.shape[0], undefined, pick(rows), weights) : rows);
    return differentiable(
      [x],
      (): [tf.Scalar] => [tf.reshape(kernels.sumRows(weighted(dotRows(pick(x), pick(x)))), [])],
      (dy, [saved]) => [tf.mul(weighted(saved), tf.mul(dy, 2))],
    );
  }

  return {
    gather: (rows) =>
      differentiable(
        [rows.source],
        () => [kernels.gather(rows)],
        (dy) => [unpick(kernels, dy, rows)],
      ),
    spmm: (matrix, x) =>
      differentiable(
        [x],
        () => [multiplySparse(matrix, matrix.weights, x)],
        (dy) => [spread([[matrix, dy]], x.shape[0])],
      ),
    roundTrip: (matrix, x) =>
      symmetric(x, (values) => spread([[matrix, multiplySparse(matrix, matrix.weights, values)]], x.shape[0])),
    affine,
    multiply: bilinear(multiplyRows, (dy, own, other) => unpick(kernels, multiplyRows(pick(dy), other), own)),
    dot: bilinear(dotRows, (dy, own, other) => scatter(own.source.shape[0], own.index, other, dy)),
    softmax,
    softmaxWithin: softmax,
    dropout: (x, rate, seed) =>
      symmetric(x, (values) => kernels.dropout(values, Math.floor(rate * 2 ** 32), 1 / (1 - rate), seed)),
    weightedSums,
    sumSquares,
    gru: gruOver(kernels),
    spread,
    gram: (x) => transposedTimes(x, x),
  };
}
