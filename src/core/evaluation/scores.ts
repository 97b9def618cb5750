// Asking a scorer for many pairs.
import { InputError } from '../errors';

/** Pairs handed to a scorer at once: many, so that it can share work, but a bounded amount of memory. */
const BLOCK_PAIRS = 2 ** 18;

export class NotFinite extends InputError {}

/** Nothing compares above NaN, so it would pass for a perfect rank. */
export function requireFinite(scores: Float32Array): Float32Array {
  for (let i = 0; i < scores.length; i++) {
    if (!Number.isFinite(scores[i])) throw new NotFinite('The scores are no longer finite numbers.');
  }
  return scores;
}

/** Runs of users whose pairs fill about one block. */
export function* inBlocks(users: Int32Array, pairsOf: (user: number) => number): Generator<Int32Array> {
  for (let first = 0, end = 0; first < users.length; first = end) {
    for (let pairs = 0; end < users.length && pairs < BLOCK_PAIRS; end++) pairs += pairsOf(users[end]);
    yield users.subarray(first, end);
  }
}
