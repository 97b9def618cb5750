import type * as tf from '@tensorflow/tfjs-core';
import { select } from '../../arrays';
import type { Embedding } from '../../engine/embedding';
import { entryRows, type Sparse } from '../../graph/sparse';
import { minus, weightedSquares } from './math';
import type { Pass } from './pass';

/** Gives a step's share of some links. */
export function linkShares(links: Sparse): (pass: Pass) => { chosen: Int32Array; from: Int32Array; to: Int32Array } {
  const owners = entryRows(links.offsets);
  return (pass) => {
    const chosen = pass.share(owners.length);
    return { chosen, from: select(owners, chosen), to: select(links.columns, chosen) };
  };
}

/** Σ weight · ‖p_u − p_v‖² over links. */
export function closeness(p: Embedding, links: Sparse, factor: number): (pass: Pass) => tf.Scalar {
  const shareOf = linkShares(links);
  return (pass) => {
    const { chosen, from, to } = shareOf(pass);
    return weightedSquares(
      minus(p.rows(from), p.rows(to)),
      chosen.length,
      (i) => factor * (links.weights?.[chosen[i]] ?? 1),
    );
  };
}
