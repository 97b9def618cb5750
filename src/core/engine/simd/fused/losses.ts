import * as tf from '@tensorflow/tfjs-core';
import { simd } from '../backend';
import { blank, differentiable, reduce, type Matrix } from './primitives';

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

export function sumSquares(x: Matrix): tf.Scalar {
  return differentiable(
    [x],
    (): [tf.Scalar] => {
      const total = reduce(x.size, 1 / 4, [1, 1], (partials, grain) =>
        simd().launch('sumSquares', x.size, grain, partials, grain, x),
      );
      return [tf.reshape(total, [])];
    },
    (dy, [saved]) => [tf.mul<Matrix>(saved, tf.mul(dy, 2))],
  );
}
