import * as tf from '@tensorflow/tfjs-core';
import { ops } from '../../engine/backends';
import { pick } from '../../engine/operations/contract';
import type { Parameters } from '../../engine/parameters';
import { meanRow, plus, times } from './math';
import type { Pass } from './pass';

const [MOMENTUM, EPSILON] = [0.1, 1e-5];

/** Batch normalisation (Ioffe and Szegedy 2015), then ReLU. Evaluation uses the running mean and variance. */
export function normalisedRelu(
  parameters: Parameters,
  name: string,
  width: number,
): (x: tf.Tensor2D, pass: Pass) => tf.Tensor2D {
  const [scale, shift] = [
    parameters.matrix(`${name}.scale`, [1, width], () => 1),
    parameters.matrix(`${name}.shift`, [1, width], () => 0),
  ];
  const [means, variances] = [
    parameters.fixed(`${name}.mean`, [1, width], () => 0),
    parameters.fixed(`${name}.variance`, [1, width], () => 1),
  ];
  const tracked = (running: typeof means, current: tf.Tensor2D): tf.Tensor2D => {
    running.assign(plus(times<tf.Tensor2D>(running, 1 - MOMENTUM), times(current, MOMENTUM)));
    return current;
  };
  return (x, { batch }) => {
    const centred = ops.affine({ addends: [x], bias: times(batch ? tracked(means, meanRow(x)) : means, -1) });
    const variance = batch ? tracked(variances, meanRow(ops.multiply(centred, centred))) : variances;
    const factors = ops.multiply(scale, tf.rsqrt(tf.add<tf.Tensor2D>(variance, EPSILON)));
    return ops.affine({
      addends: [ops.multiply(centred, pick(factors, new Int32Array(x.shape[0])))],
      bias: shift,
      activation: 'relu',
    });
  };
}
