// The GRU over any backend's kernels.
import { ints, range } from '../../arrays';
import { entryRows, offsetsOf, positionsByKey, type Sparse } from '../../graph/sparse';
import { pick, type Gru } from './contract';
import {
  differentiable,
  zeros,
  type GruOperands,
  type GruSteps,
  type Kernels,
  type Matrix,
  type Packing,
} from './kernels';

/**
 * Sequences with one start share their steps, and nothing is padded. `results` names each sequence's last step, and none
 * for an empty one.
 */
function pack(starts: Int32Array, ends: Int32Array, inputCount: number, block: number): Packing & { results: Sparse } {
  const lengthFrom = new Int32Array(inputCount + 1);
  starts.forEach((start, i) => (lengthFrom[start] = Math.max(lengthFrom[start], ends[i] - start)));
  const used = range(inputCount).filter((start) => lengthFrom[start] > 0);
  const longest = used.reduce((most, start) => Math.max(most, lengthFrom[start]), 0);
  const shortfalls = ints(used.length, (i) => longest - lengthFrom[used[i]]);
  const chains = positionsByKey(shortfalls, longest).columns.map((i) => used[i]);

  const inputRows = new Int32Array(chains.reduce((total, start) => total + lengthFrom[start], 0));
  const chainFrom = new Int32Array(inputCount);
  const [blocks, levels] = [[0], [0]];
  for (let first = 0, step = 0; first < chains.length; first += block) {
    const end = Math.min(first + block, chains.length);
    for (let level = 0; level < lengthFrom[chains[first]]; level++) {
      for (let chain = first; chain < end && level < lengthFrom[chains[chain]]; chain++) {
        inputRows[step++] = chains[chain] + level;
      }
      levels.push(step);
    }
    blocks.push(levels.length - 1);
  }
  chains.forEach((start, chain) => (chainFrom[start] = chain));

  const offsets = offsetsOf(ints(starts.length, (i) => Number(ends[i] > starts[i])));
  const lastSteps = entryRows(offsets).map((i) => {
    const chain = chainFrom[starts[i]];
    return levels[blocks[Math.floor(chain / block)] + ends[i] - starts[i] - 1] + (chain % block);
  });
  return {
    blocks: Int32Array.from(blocks),
    levels: Int32Array.from(levels),
    inputRows,
    results: { offsets, columns: lastSteps },
  };
}

export function gruOver(kernels: Kernels): (sequences: Gru) => Matrix {
  const { scatter, transposedTimes } = kernels;
  return ({ gateInputs, candidateInputs, gateWeights, candidateWeights, starts, ends }) => {
    const inputCount = candidateInputs.shape[0];
    const { results, ...packing } = pack(starts, ends, inputCount, kernels.gruBlock);
    const { inputRows } = packing;
    const operands: GruOperands = [gateInputs, candidateInputs, gateWeights, candidateWeights];
    if (inputRows.length === 0) return zeros(operands, [starts.length, candidateWeights.shape[0]]);

    const forward = (): [Matrix, ...GruSteps] => {
      const [after, ...steps] = kernels.gru(operands, packing);
      return [kernels.multiplySparse(results, undefined, after), ...steps];
    };

    const backward = (dy: Matrix, saved: Matrix[], _: Matrix, ...steps: GruSteps): Matrix[] => {
      const [before, , reset] = steps;
      const dAfter = scatter(inputRows.length, results.columns, pick(dy, entryRows(results.offsets)));
      const [dGates, dCandidates] = kernels.gruGradient(dAfter, steps, saved as GruOperands, packing);
      dAfter.dispose();
      return [
        scatter(inputCount, inputRows, pick(dGates)),
        scatter(inputCount, inputRows, pick(dCandidates)),
        transposedTimes(before, dGates),
        transposedTimes(reset, dCandidates),
      ];
    };

    return differentiable(operands, forward, backward);
  };
}
