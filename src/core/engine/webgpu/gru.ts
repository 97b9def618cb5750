// A workgroup takes one sequence from end to end, its lanes sharing out the columns of each step.
import { select } from '../../arrays';
import { pick } from '../operations/contract';
import type { GruKernels } from '../operations/kernels';
import { blank, LANES, launchGroups } from './launch';
import { rowKernels } from './rows';

/** The body runs for each column j of a step, and all of it has been written when the next begins. */
const eachColumn = (columns: string, body: string): string =>
  `for (var j = lane; j < ${columns}; j += ${LANES}) { ${body} } storageBarrier();`;

const sum = (length: string, term: string): string =>
  `var total = 0.0; for (var k = 0; k < ${length}; k++) { total += ${term}; }`;

export const gruKernels: GruKernels = {
  gruBlock: 1,

  gru([gateInputs, candidateInputs, gateWeights, candidateWeights], { blocks, levels, inputRows }) {
    const [gates, candidates] = [gateInputs, candidateInputs].map((inputs) =>
      rowKernels.gather(pick(inputs, inputRows)),
    );
    const [before, reset, after] = [0, 1, 2].map(() => blank(...candidates.shape));
    launchGroups(
      blocks.length - 1,
      { before, gates, reset, candidates, after },
      { gateWeights, candidateWeights, starts: select(levels, blocks), width: candidates.shape[1] },
      `for (var step = starts[group]; step < starts[group + 1]; step++) {
        let at = step * width;
        ${eachColumn('width', 'before[at + j] = select(0, after[max(at - width, 0) + j], step > starts[group]);')}
        ${eachColumn(
          '2 * width',
          `${sum('width', 'before[at + k] * gateWeights[2 * width * k + j]')}
          gates[2 * at + j] = sigmoid(gates[2 * at + j] + total);
          if (j < width) { reset[at + j] = gates[2 * at + j] * before[at + j]; }`,
        )}
        ${eachColumn(
          'width',
          `${sum('width', 'reset[at + k] * candidateWeights[width * k + j]')}
          candidates[at + j] = safeTanh(candidates[at + j] + total);
          after[at + j] = mix(candidates[at + j], before[at + j], gates[2 * at + width + j]);`,
        )}
      }`,
    );
    return [after, before, gates, reset, candidates];
  },

  gruGradient(dAfter, [before, gates, , candidates], [, , gateWeights, candidateWeights], { blocks, levels }) {
    launchGroups(
      blocks.length - 1,
      { dAfter, gates, candidates },
      { before, gateWeights, candidateWeights, starts: select(levels, blocks), width: candidates.shape[1] },
      `for (var step = starts[group + 1] - 1; step >= starts[group]; step--) {
        let at = step * width;
        let continues = step > starts[group];
        ${eachColumn(
          'width',
          `let z = gates[2 * at + width + j];
          let candidate = candidates[at + j];
          gates[2 * at + width + j] = dAfter[at + j] * (before[at + j] - candidate) * z * (1 - z);
          candidates[at + j] = dAfter[at + j] * (1 - z) * (1 - candidate * candidate);
          if (continues) { dAfter[at - width + j] += dAfter[at + j] * z; }`,
        )}
        ${eachColumn(
          'width',
          `${sum('width', 'candidates[at + k] * candidateWeights[width * j + k]')}
          let r = gates[2 * at + j];
          gates[2 * at + j] = total * before[at + j] * r * (1 - r);
          if (continues) { dAfter[at - width + j] += total * r; }`,
        )}
        ${eachColumn(
          'width',
          `${sum('2 * width', 'gates[2 * at + k] * gateWeights[2 * width * j + k]')}
          if (continues) { dAfter[at - width + j] += total; }`,
        )}
      }`,
    );
    return [gates, candidates];
  },
};
