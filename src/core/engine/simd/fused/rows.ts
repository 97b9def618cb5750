import { rowCount, type Sparse } from '../../../graph/sparse';
import { countRows, pick, picked, type Picked, type Rows } from '../../operations/contract';
import { simd } from '../backend';
import { blank, differentiable, grainFor, scatter, scatterGrain, unpick, type Matrix } from './primitives';

export function gather(rows: Picked): Matrix {
  const [count, width] = [countRows(rows), rows.source.shape[1]];
  return differentiable(
    [rows.source],
    () => {
      const y = blank(count, width);
      simd().launch('spmm', count, grainFor(count, width), y, rows.source, width, 0, rows.index, 0);
      return [y];
    },
    (dy) => [unpick(dy, rows)],
  );
}

export function multiplySparse(matrix: Sparse, weights: Float32Array | Matrix | undefined, x: Matrix): Matrix {
  const [count, width] = [rowCount(matrix), x.shape[1]];
  const [y, grain] = [blank(count, width), grainFor(count, (width * matrix.columns.length) / (count || 1))];
  simd().launch('spmm', count, grain, y, x, width, matrix.offsets, matrix.columns, weights);
  return y;
}

export function spread(parts: [Sparse, Matrix][], count: number): Matrix {
  const width = parts[0][1].shape[1];
  const y = blank(count, width);
  parts.forEach(([{ offsets, columns, weights }, x], i) => {
    const grain = scatterGrain(count, columns.length * width);
    simd().launch('scatterSparse', count, grain, y, x, width, x.shape[0], offsets, columns, weights, Number(i > 0));
  });
  return y;
}

export function spmm(matrix: Sparse, x: Matrix): Matrix {
  return differentiable(
    [x],
    () => [multiplySparse(matrix, matrix.weights, x)],
    (dy) => [spread([[matrix, dy]], x.shape[0])],
  );
}

export function roundTrip(matrix: Sparse, x: Matrix): Matrix {
  const [{ offsets, columns, weights }, [count, width]] = [matrix, x.shape];
  // The product is symmetric, so it is its own gradient.
  const apply = (values: Matrix): [Matrix] => {
    const y = blank(count, width);
    simd().launch(
      'roundTrip',
      Math.ceil(width / 16),
      1,
      y,
      values,
      count,
      width,
      rowCount(matrix),
      offsets,
      columns,
      weights,
    );
    return [y];
  };
  return differentiable([x], () => apply(x), apply);
}

export function pairRows(kernel: 'multiplyRows' | 'dotRows', a: Picked, b: Picked): Matrix {
  const [count, width] = [countRows(a), a.source.shape[1]];
  if (countRows(b) !== count || b.source.shape[1] !== width) throw new RangeError('The two factors differ in shape.');
  const y = blank(count, kernel === 'dotRows' ? 1 : width);
  simd().launch(kernel, count, grainFor(count, width), y, width, a.source, a.index, b.source, b.index);
  return y;
}

/** A product of two operands, whose gradient for each is `through` the other. */
function bilinear(kernel: 'multiplyRows' | 'dotRows', through: (dy: Matrix, own: Picked, other: Picked) => Matrix) {
  return (left: Rows, right: Rows): Matrix => {
    const [a, b] = [picked(left), picked(right)];
    return differentiable(
      [a.source, b.source],
      () => [pairRows(kernel, a, b)],
      (dy, saved) => [through(dy, a, pick(saved[1], b.index)), through(dy, b, pick(saved[0], a.index))],
    );
  };
}

export const multiply = bilinear('multiplyRows', (dy, own, other) =>
  unpick(pairRows('multiplyRows', pick(dy), other), own),
);

export const dot = bilinear('dotRows', (dy, own, other) => scatter(own.source.shape[0], own.index, other, dy));

export function softmax(x: Matrix): Matrix {
  const [count, width] = x.shape;
  const grain = grainFor(count, 2 * width);
  return differentiable(
    [x],
    () => {
      const y = blank(count, width);
      simd().launch('softmax', count, grain, y, x, width);
      return [y];
    },
    (dy, _, y) => {
      const dx = blank(count, width);
      simd().launch('softmaxGradient', count, grain, dx, dy, y, width);
      return [dx];
    },
  );
}

export function dropout(x: Matrix, rate: number, seed: number): Matrix {
  const masked = (values: Matrix): [Matrix] => {
    const y = blank(...x.shape);
    simd().launch('dropout', x.size, grainFor(x.size, 1), y, values, Math.floor(rate * 2 ** 32), 1 / (1 - rate), seed);
    return [y];
  };
  return differentiable([x], () => masked(x), masked);
}
