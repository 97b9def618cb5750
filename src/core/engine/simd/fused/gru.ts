import type { GruKernels } from '../../operations/kernels';
import { simd } from '../backend';
import { blank, transposed } from './primitives';

const grainOf = (blockCount: number): number => Math.ceil(blockCount / 256) || 1;

export const gruKernels: GruKernels = {
  // Their states fit the first-level cache.
  gruBlock: 16,

  gru(operands, { blocks, levels, inputRows }) {
    const [steps, width, count] = [inputRows.length, operands[1].shape[1], blocks.length - 1];
    const kept = [blank(steps, width), blank(steps, 2 * width), blank(steps, width), blank(steps, width)] as const;
    const after = blank(steps, width);
    simd().launch('gru', count, grainOf(count), ...kept, after, ...operands, width, blocks, levels, inputRows);
    return [after, ...kept];
  },

  gruGradient(dAfter, [before, gates, , candidates], [, , gateWeights, candidateWeights], { blocks, levels }) {
    const count = blocks.length - 1;
    const steps = [dAfter, before, gates, candidates, transposed(gateWeights), transposed(candidateWeights)] as const;
    simd().launch('gruGradient', count, grainOf(count), ...steps, before.shape[1], blocks, levels);
    return [gates, candidates];
  },
};
