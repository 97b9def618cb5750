// Kernel calls that the others build on.
import * as tf from '@tensorflow/tfjs-core';
import type { Picked } from '../../operations/contract';
import type { EntryWeights, Matrix } from '../../operations/kernels';
import { simd } from '../backend';

/** Floats that one range should touch: enough to outweigh handing it to a thread. */
const RANGE_WORK = 8192;

/** Rows in a range, given the work of one. A multiple of four, as the matrix product's tiles are. */
export function grainFor(count: number, workPerRow: number, mostRanges = 64): number {
  return 4 * Math.ceil(Math.max(RANGE_WORK / Math.max(workPerRow, 1), count / mostRanges) / 4);
}

export function blank(rows: number, width: number): Matrix {
  return tf.engine().makeTensorFromTensorInfo(simd().blank([rows, width])) as Matrix;
}

/** Adds up the rows that a kernel leaves, one for each of its ranges. */
export function reduce(
  count: number,
  workPerRow: number,
  shape: [number, number],
  launch: (partials: Matrix, grain: number) => void,
): Matrix {
  const grain = grainFor(count, workPerRow, 16);
  const [ranges, size] = [Math.ceil(count / grain), shape[0] * shape[1]];
  if (ranges === 0) return tf.zeros(shape);
  const total = blank(...shape);
  const partials = ranges === 1 ? total : blank(ranges, size);
  launch(partials, grain);
  if (ranges === 1) return total;
  simd().launch('sumRows', ranges, ranges, total, ranges, partials, size);
  partials.dispose();
  return total;
}

export function sumRows(x: Matrix): Matrix {
  const [rows, width] = x.shape;
  return reduce(rows, width, [1, width], (partials, grain) =>
    simd().launch('sumRows', rows, grain, partials, grain, x, width),
  );
}

export function transposed(x: Matrix): Matrix {
  const [rows, width] = x.shape;
  const y = blank(width, rows);
  simd().launch('transpose', width, grainFor(width, rows), y, x, rows, width);
  return y;
}

export function timesTransposed(a: Matrix, weights: Matrix): Matrix {
  const b = transposed(weights);
  const [rows, [inner, width]] = [a.shape[0], b.shape];
  const c = blank(rows, width);
  simd().launch('matMul', rows, grainFor(rows, (inner * width) / 8), c, a, b, inner, width);
  return c;
}

export function transposedTimes(a: Matrix, b: Matrix): Matrix {
  const [[rows, aWidth], bWidth] = [a.shape, b.shape[1]];
  return reduce(rows, aWidth * 2, [aWidth, bWidth], (partials, grain) =>
    simd().launch('transposedMatMul', rows, grain, partials, grain, a, aWidth, b, bWidth),
  );
}

/** Each range reads all the entries, and the sums do not depend on the cuts, so take one range for each thread. */
export function scatterGrain(count: number, work: number): number {
  return Math.ceil(count / (work > RANGE_WORK ? simd().pool.threads : 1)) || 1;
}

export function scatter(
  count: number,
  targets: Int32Array | undefined,
  { source, index }: Picked,
  weights?: EntryWeights,
): Matrix {
  const [entries, width] = [index?.length ?? source.shape[0], source.shape[1]];
  const y = blank(count, width);
  simd().launch(
    'scatterRows',
    count,
    scatterGrain(count, entries * width),
    y,
    source,
    width,
    entries,
    targets,
    index,
    weights,
  );
  return y;
}
