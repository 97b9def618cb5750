// Kernel calls without gradients, from which the fused operations are built.
import * as tf from '@tensorflow/tfjs-core';
import type { Picked } from '../../operations/contract';
import { simd } from '../backend';

export type Matrix = tf.Tensor2D;

/** Floats that one range should touch: enough to outweigh handing it to a thread. */
const RANGE_WORK = 8192;

/** Rows in a range, given the work of one. A multiple of four, as the matrix product's tiles are. */
export function grainFor(count: number, workPerRow: number, mostRanges = 64): number {
  return 4 * Math.ceil(Math.max(RANGE_WORK / Math.max(workPerRow, 1), count / mostRanges) / 4);
}

export function blank(rows: number, width: number): Matrix {
  return tf.engine().makeTensorFromTensorInfo(simd().blank([rows, width])) as Matrix;
}

/**
 * Puts a fused operation on the gradient tape. `forward` returns the result, then whatever else `backward` needs
 * beside the inputs. `backward` returns a gradient for each input.
 */
export function differentiable<Result extends tf.Tensor, Kept extends Matrix[]>(
  inputs: Matrix[],
  forward: () => [Result, ...Kept],
  backward: (dy: Result, inputs: Matrix[], y: Result, ...kept: Kept) => Matrix[],
): Result {
  return tf.customGrad((...args) => {
    const outputs = forward();
    (args.at(-1) as tf.GradSaveFunc)([...inputs, ...outputs]);
    return {
      value: outputs[0],
      gradFunc: (dy: Result, saved: tf.Tensor[]) => {
        const [operands, results] = [saved.slice(0, inputs.length) as Matrix[], saved.slice(inputs.length)];
        const gradients = tf.tidy(() => backward(dy, operands, ...(results as [Result, ...Kept])));
        // Autodiff disposes of a gradient when it adds to it, so no two inputs may share one.
        const own = gradients.map((x, i) => (x === (dy as tf.Tensor) || gradients.indexOf(x) < i ? tf.clone(x) : x));
        // It would also keep every `dy` and all that was saved until the step ends, which doubles a step's memory.
        tf.dispose([dy, saved]);
        return own;
      },
    };
  })(...inputs);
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

/** The column sums, as one row. */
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

export function matMul(a: Matrix, b: Matrix): Matrix {
  const [rows, [inner, width]] = [a.shape[0], b.shape];
  const c = blank(rows, width);
  simd().launch('matMul', rows, grainFor(rows, (inner * width) / 8), c, a, b, inner, width);
  return c;
}

/** aᵀ·b */
export function transposedMatMul(a: Matrix, b: Matrix): Matrix {
  const [[rows, aWidth], bWidth] = [a.shape, b.shape[1]];
  return reduce(rows, aWidth * 2, [aWidth, bWidth], (partials, grain) =>
    simd().launch('transposedMatMul', rows, grain, partials, grain, a, aWidth, b, bWidth),
  );
}

/** Each range reads all the entries, and the sums do not depend on the cuts, so take one range for each thread. */
export function scatterGrain(count: number, work: number): number {
  return Math.ceil(count / (work > RANGE_WORK ? simd().pool.threads : 1)) || 1;
}

/** `count` rows, where entry e adds weights[e] times row e of `entries` to row targets[e]. */
export function scatter(
  count: number,
  targets: Int32Array | undefined,
  { source, index }: Picked,
  weights?: Float32Array | Matrix,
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

/** The gradient of a picked operand's source, given that of its rows. */
export function unpick(gradient: Matrix, { source, index }: Picked): Matrix {
  return index ? scatter(source.shape[0], index, { source: gradient }) : gradient;
}
