// GRUBlockCell takes a level of steps at a time. It projects its input itself, so here that projection only copies.
import * as tf from '@tensorflow/tfjs-core';
import { floats, range } from '../../arrays';
import type { GruKernels, GruOperands, Matrix, Packing } from '../operations/kernels';
import { runAll } from './backend';
import { take } from './rows';

/** Each step's input, and the cell's weights and biases. */
function cellOf(
  [gateInputs, candidateInputs, gateWeights, candidateWeights]: GruOperands,
  { inputRows }: Packing,
): [Matrix, ...tf.Tensor[]] {
  const width = candidateWeights.shape[0];
  const copying = (first: number, count: number): Matrix =>
    tf.tensor2d(
      floats(3 * width * count, (i) => Number(Math.floor(i / count) === first + (i % count))),
      [3 * width, count],
    );
  return [
    take(tf.concat([gateInputs, candidateInputs], 1), inputRows),
    tf.concat([copying(0, 2 * width), gateWeights]),
    tf.concat([copying(2 * width, width), candidateWeights]),
    tf.fill([2 * width], 0),
    tf.fill([width], 0),
  ];
}

const sizesOf = ({ levels }: Packing): number[] =>
  Array.from(range(levels.length - 1), (i) => levels[i + 1] - levels[i]);

export const gruKernels: GruKernels = {
  gruBlock: Infinity,

  gru(operands, packing) {
    const [[inputs, ...weights], sizes, width] = [cellOf(operands, packing), sizesOf(packing), operands[3].shape[0]];
    const levels: Matrix[][] = [];
    let state: Matrix = tf.fill([sizes[0], width], 0);
    for (const x of tf.split<Matrix>(inputs, sizes)) {
      const before = tf.slice(state, 0, x.shape[0]);
      const [r, z, candidate, after] = runAll('GRUBlockCell', [x, before, ...weights], [], 4);
      levels.push([before, r, z, candidate, (state = after)]);
    }
    const [before, r, z, candidates, after] = levels[0].map((_, part) => tf.concat(levels.map((level) => level[part])));
    return [after, before, tf.concat([r, z], 1), tf.mul(r, before), candidates];
  },

  gruGradient(dAfter, [before, gates, , candidates], operands, packing) {
    const [[inputs, ...weights], sizes] = [cellOf(operands, packing), sizesOf(packing)];
    const parts = [inputs, before, ...tf.split<Matrix>(gates, 2, 1), candidates, dAfter];
    const byLevel = parts.map((part) => tf.split<Matrix>(part, sizes));
    const [dGates, dCandidates]: Matrix[][] = [[], []];
    let carried: Matrix | undefined;
    for (let level = sizes.length - 1; level >= 0; level--) {
      const [x, state, r, z, candidate, own] = byLevel.map((levels) => levels[level]);
      const ended: [number, number] = [0, sizes[level] - sizes[level + 1]];
      const dState = carried ? tf.add<Matrix>(own, tf.pad(carried, [ended, [0, 0]])) : own;
      const gradients = runAll('GRUBlockCellGrad', [x, state, ...weights, r, z, candidate, dState], [], 4);
      [, carried, dCandidates[level], dGates[level]] = gradients;
    }
    return [tf.concat(dGates), tf.concat(dCandidates)];
  },
};
