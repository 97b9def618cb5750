import type { Matrix } from '../../operations/kernels';
import { simd } from '../backend';
import { blank, grainFor } from './primitives';

/** How many rows or segments there are, and how many make a range. */
function rangesOf({ shape: [rows, width] }: Matrix, offsets?: Int32Array): [count: number, grain: number] {
  const count = offsets ? offsets.length - 1 : rows;
  return [count, grainFor(count, offsets ? 8 + (2 * rows) / (count || 1) : 2 * width)];
}

export function softmax(x: Matrix, offsets?: Int32Array): Matrix {
  const y = blank(...x.shape);
  simd().launch(offsets ? 'softmaxWithin' : 'softmax', ...rangesOf(x, offsets), y, x, offsets ?? x.shape[1]);
  return y;
}

export function softmaxGradient(dy: Matrix, y: Matrix, offsets?: Int32Array): Matrix {
  const [dx, kernel] = [blank(...y.shape), offsets ? 'softmaxWithinGradient' : 'softmaxGradient'] as const;
  simd().launch(kernel, ...rangesOf(y, offsets), dx, dy, y, offsets ?? y.shape[1]);
  return dx;
}
