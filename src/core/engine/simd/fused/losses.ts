import * as tf from '@tensorflow/tfjs-core';
import { differentiable, type Matrix } from '../../operations/kernels';
import { simd } from '../backend';
import { blank, grainFor, reduce } from './primitives';

export function bprLoss(scores: Matrix): tf.Scalar {
  const [rows, width] = scores.shape;
  return differentiable(
    [scores],
    (): [tf.Scalar, Matrix] => {
      const gradient = blank(rows, width);
      const loss = reduce(rows, 16 * width, [1, 1], (partials, grain) =>
        simd().launch('bprLoss', rows, grain, partials, grain, gradient, scores, width, 1 / (rows * (width - 1))),
      );
      return [tf.reshape(loss, []), gradient];
    },
    (dy, _inputs, _loss, gradient) => [tf.mul<Matrix>(gradient, dy)],
  );
}

export function sumSquares(x: Matrix, weights?: Float32Array): tf.Scalar {
  const [count, width] = weights ? x.shape : [x.size, 1];
  return differentiable(
    [x],
    (): [tf.Scalar] => {
      const total = reduce(count, width / 4, [1, 1], (partials, grain) =>
        simd().launch('sumSquares', count, grain, partials, grain, x, width, weights),
      );
      return [tf.reshape(total, [])];
    },
    (dy, [saved]) => {
      const dx = blank(...x.shape);
      simd().launch('sumSquaresGradient', count, grainFor(count, width), dx, dy, saved, width, weights);
      return [dx];
    },
  );
}
