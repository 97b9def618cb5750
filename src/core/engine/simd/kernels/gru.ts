// A range is of blocks of sequences, as `Packing` lays them out, so that a level is one small matrix product.
import { sigmoid, sigmoidSlope, tanh, tanhSlope } from './functions';
import { product } from './gemm';
import { at, clear, fma, put, setScaled } from './lanes';

/** Fills, for each step: the state before it, the gates [r; z], r ∘ state, the candidate, and the state after it. */
export function gru(
  from: usize,
  to: usize,
  before: usize,
  gates: usize,
  reset: usize,
  candidates: usize,
  after: usize,
  gateInputs: usize,
  candidateInputs: usize,
  gateWeights: usize,
  candidateWeights: usize,
  width: usize,
  blocks: usize,
  levels: usize,
  inputRows: usize,
): void {
  const bytes = width << 2;
  for (let block = from; block < to; block++) {
    for (let level = at(blocks, block); level < at(blocks, block + 1); level++) {
      const steps = at(levels, level + 1) - at(levels, level);
      const start = at(levels, level) * bytes;
      const end = start + steps * bytes;
      const continues = level > at(blocks, block);
      if (continues) setScaled(before + start, after + at(levels, level - 1) * bytes, 1, end - start);
      else clear(before + start, end - start);
      for (let step = at(levels, level); step < at(levels, level + 1); step++) {
        const input = at(inputRows, step) * bytes;
        inline.always(setScaled(gates + 2 * step * bytes, gateInputs + 2 * input, 1, 2 * bytes));
        inline.always(setScaled(candidates + step * bytes, candidateInputs + input, 1, bytes));
      }

      if (continues) product(gates + 2 * start, before + start, gateWeights, steps, width, 2 * width, true);
      for (let p = gates + 2 * start, last = gates + 2 * end; p < last; p += 16) {
        put(p, inline.always(sigmoid(v128.load(p))), last - p);
      }
      for (let row = start; row < end; row += bytes) {
        for (let j: usize = 0; j < bytes; j += 16) {
          put(reset + row + j, f32x4.mul(v128.load(gates + 2 * row + j), v128.load(before + row + j)), bytes - j);
        }
      }

      if (continues) product(candidates + start, reset + start, candidateWeights, steps, width, width, true);
      for (let p = candidates + start, last = candidates + end; p < last; p += 16) {
        put(p, inline.always(tanh(v128.load(p))), last - p);
      }
      for (let row = start; row < end; row += bytes) {
        for (let j: usize = 0; j < bytes; j += 16) {
          const candidate = v128.load(candidates + row + j);
          const z = v128.load(gates + 2 * row + bytes + j);
          put(after + row + j, fma(z, f32x4.sub(v128.load(before + row + j), candidate), candidate), bytes - j);
        }
      }
    }
  }
}

/**
 * Back-propagates `dStates` through time, using it up. Overwrites `gates` and `candidates` with the gradients of their
 * inputs. Both weight matrices come transposed.
 */
export function gruGradient(
  from: usize,
  to: usize,
  dStates: usize,
  before: usize,
  gates: usize,
  candidates: usize,
  gateWeights: usize,
  candidateWeights: usize,
  width: usize,
  blocks: usize,
  levels: usize,
): void {
  const bytes = width << 2;
  for (let block = from; block < to; block++) {
    for (let level = at(blocks, block + 1); level-- > at(blocks, block);) {
      const steps = at(levels, level + 1) - at(levels, level);
      const start = at(levels, level) * bytes;
      const end = start + steps * bytes;
      const continues = level > at(blocks, block);
      // Added to a step's offset, this addresses the gradient of the step before it.
      const dBefore = continues ? dStates + at(levels, level - 1) * bytes - start : 0;

      for (let row = start; row < end; row += bytes) {
        for (let j: usize = 0; j < bytes; j += 16) {
          const dState = v128.load(dStates + row + j);
          const candidate = v128.load(candidates + row + j);
          const z = v128.load(gates + 2 * row + bytes + j);
          const carried = f32x4.mul(dState, z);
          const dz = f32x4.mul(dState, f32x4.sub(v128.load(before + row + j), candidate));
          put(gates + 2 * row + bytes + j, f32x4.mul(dz, sigmoidSlope(z)), bytes - j);
          put(candidates + row + j, f32x4.mul(f32x4.sub(dState, carried), tanhSlope(candidate)), bytes - j);
          if (continues) put(dBefore + row + j, f32x4.add(v128.load(dBefore + row + j), carried), bytes - j);
        }
        if (!continues) clear(gates + 2 * row, bytes);
      }
      if (!continues) continue;

      product(dStates + start, candidates + start, candidateWeights, steps, width, width, false);
      for (let row = start; row < end; row += bytes) {
        for (let j: usize = 0; j < bytes; j += 16) {
          const dReset = v128.load(dStates + row + j);
          const r = v128.load(gates + 2 * row + j);
          const dr = f32x4.mul(dReset, v128.load(before + row + j));
          put(gates + 2 * row + j, f32x4.mul(dr, sigmoidSlope(r)), bytes - j);
          put(dBefore + row + j, fma(dReset, r, v128.load(dBefore + row + j)), bytes - j);
        }
      }
      product(dBefore + start, gates + 2 * start, gateWeights, steps, 2 * width, width, true);
    }
  }
}
