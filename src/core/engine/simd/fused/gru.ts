import { ints, range } from '../../../arrays';
import { entryRows, offsetsOf, positionsByKey, type Sparse } from '../../../graph/sparse';
import { pick, type Gru } from '../../operations/contract';
import { simd } from '../backend';
import { blank, differentiable, scatter, transposed, transposedMatMul, type Matrix } from './primitives';
import { spmm } from './rows';

/** Sequences that advance together: their states fit the first-level cache. */
const BLOCK = 16;

interface Packing {
  blocks: Int32Array;
  levels: Int32Array;
  /** The input row that each step reads. */
  inputRows: Int32Array;
  /** Each result's last step; none for an empty sequence. */
  results: Sparse;
}

/** Lays steps out as kernels/gru.ts reads them. Sequences with one start share their steps, and nothing is padded. */
function pack(starts: Int32Array, ends: Int32Array, inputCount: number): Packing {
  const lengthFrom = new Int32Array(inputCount + 1);
  starts.forEach((start, i) => (lengthFrom[start] = Math.max(lengthFrom[start], ends[i] - start)));
  const used = range(inputCount).filter((start) => lengthFrom[start] > 0);
  const longest = used.reduce((most, start) => Math.max(most, lengthFrom[start]), 0);
  const shortfalls = ints(used.length, (i) => longest - lengthFrom[used[i]]);
  const chains = positionsByKey(shortfalls, longest).columns.map((i) => used[i]);

  const inputRows = new Int32Array(chains.reduce((total, start) => total + lengthFrom[start], 0));
  const chainFrom = new Int32Array(inputCount);
  const [blocks, levels] = [[0], [0]];
  for (let first = 0, step = 0; first < chains.length; first += BLOCK) {
    const end = Math.min(first + BLOCK, chains.length);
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
    return levels[blocks[Math.floor(chain / BLOCK)] + ends[i] - starts[i] - 1] + (chain % BLOCK);
  });
  return {
    blocks: Int32Array.from(blocks),
    levels: Int32Array.from(levels),
    inputRows,
    results: { offsets, columns: lastSteps },
  };
}

export function gru({ gateInputs, candidateInputs, gateWeights, candidateWeights, starts, ends }: Gru): Matrix {
  const [inputCount, width] = candidateInputs.shape;
  const { blocks, levels, inputRows, results } = pack(starts, ends, inputCount);
  const [steps, blockCount] = [inputRows.length, blocks.length - 1];
  const grain = Math.ceil(blockCount / 256) || 1;
  const inputs = [gateInputs, candidateInputs, gateWeights, candidateWeights] as const;

  const forward = (): [Matrix, Matrix, Matrix, Matrix, Matrix] => {
    const kept = [blank(steps, width), blank(steps, 2 * width), blank(steps, width), blank(steps, width)] as const;
    const after = blank(steps, width);
    simd().launch('gru', blockCount, grain, ...kept, after, ...inputs, width, blocks, levels, inputRows);
    return [spmm(results, after), ...kept];
  };

  const backward = (dy: Matrix, saved: Matrix[], _: Matrix, ...kept: [Matrix, Matrix, Matrix, Matrix]): Matrix[] => {
    const [before, gates, reset, candidates] = kept;
    const dStates = scatter(steps, results.columns, pick(dy, entryRows(results.offsets)));
    const weights = [transposed(saved[2]), transposed(saved[3])] as const;
    simd().launch(
      'gruGradient',
      blockCount,
      grain,
      dStates,
      before,
      gates,
      candidates,
      ...weights,
      width,
      blocks,
      levels,
    );
    dStates.dispose();
    return [
      scatter(inputCount, inputRows, pick(gates)),
      scatter(inputCount, inputRows, pick(candidates)),
      transposedMatMul(before, gates),
      transposedMatMul(reset, candidates),
    ];
  };

  return differentiable([...inputs], forward, backward);
}
