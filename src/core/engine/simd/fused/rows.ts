import { rowCount, type Sparse } from '../../../graph/sparse';
import { countRows, type Picked } from '../../operations/contract';
import { symmetric } from '../../operations/gradients';
import type { EntryWeights, Matrix } from '../../operations/kernels';
import { simd } from '../backend';
import { blank, grainFor, scatterGrain } from './primitives';

export function gather(rows: Picked): Matrix {
  const [count, width] = [countRows(rows), rows.source.shape[1]];
  const y = blank(count, width);
  simd().launch('spmm', count, grainFor(count, width), y, rows.source, width, 0, rows.index, 0);
  return y;
}

export function multiplySparse(matrix: Sparse, weights: EntryWeights | undefined, x: Matrix): Matrix {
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

export function roundTrip(matrix: Sparse, x: Matrix): Matrix {
  const [{ offsets, columns, weights }, [count, width]] = [matrix, x.shape];
  return symmetric(x, (values) => {
    const y = blank(count, width);
    const sparse = [rowCount(matrix), offsets, columns, weights] as const;
    simd().launch('roundTrip', Math.ceil(width / 16), 1, y, values, count, width, ...sparse);
    return y;
  });
}

const pairwise =
  (kernel: 'multiplyRows' | 'dotRows') =>
  (a: Picked, b: Picked): Matrix => {
    const [count, width] = [countRows(a), a.source.shape[1]];
    const y = blank(count, kernel === 'dotRows' ? 1 : width);
    simd().launch(kernel, count, grainFor(count, width), y, width, a.source, a.index, b.source, b.index);
    return y;
  };

export const [multiplyRows, dotRows] = [pairwise('multiplyRows'), pairwise('dotRows')];

export function dropout(x: Matrix, threshold: number, factor: number, seed: number): Matrix {
  const y = blank(...x.shape);
  simd().launch('dropout', x.size, grainFor(x.size, 1), y, x, threshold, factor, seed);
  return y;
}
