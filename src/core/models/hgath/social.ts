import type * as tf from '@tensorflow/tfjs-core';
import { pick } from '../../engine/operations/contract';
import { CHANNELS } from '../../graph/motifs';
import type { Sparse } from '../../graph/sparse';
import type { ModelContext } from '../contract';
import { channelAttention, motifsOf } from '../shared/channels';
import { times, total, whole } from '../shared/math';
import type { Pass } from '../shared/pass';
import { HeldTable } from './held-table';
import { Channel, hyperedgesOf } from './hypergraph';
import type { HgathSettings } from './settings';

export interface SocialEncoder {
  hyperedges: Record<string, Sparse>;
  /** H for some users in this pass, and the pass's further loss for each row of its batch. */
  of(pass: Pass): { rows: (users: Int32Array) => tf.Tensor2D; loss: tf.Scalar };
  dispose(this: void): void;
}

/** H: attention over the three channels. Propagating costs as much for one user as for all, so it is done seldom. */
export async function socialEncoder(
  context: ModelContext,
  settings: HgathSettings,
  allUsers: (pass: Pass) => tf.Tensor2D,
): Promise<SocialEncoder> {
  const { parameters, view } = context;
  const { dim, refreshes, beta } = settings;
  const motifs = await motifsOf(context, settings.members);
  const hyperedges = Object.fromEntries(CHANNELS.map((name) => [name, hyperedgesOf(motifs[name])]));
  const channels = CHANNELS.map((name) => new Channel(parameters, name, hyperedges[name], settings));
  const mix = channelAttention(parameters, dim);
  const held = new HeldTable(parameters, [view.users, dim]);

  const of: SocialEncoder['of'] = (pass) => {
    const { batch } = pass;
    const round = (step: number): number => Math.floor((step * refreshes) / batch!.steps);
    // An epoch's last step always refreshes, so no gradient is left over.
    if (batch && held.isFilled && round(batch.step) === round(batch.step + 1))
      return { rows: (users) => held.rows(users), loss: total() };

    const e = allUsers(pass);
    const h = mix(channels.map((channel) => channel.encode(e)));
    const rows = (users: Int32Array): tf.Tensor2D => whole(pick(h, users));
    if (!batch) return { rows, loss: total() };
    const signal = total(...(beta > 0 ? channels.map((channel) => channel.selfSupervision(h, batch.random)) : []));
    return { rows, loss: total(held.refresh(h), times(signal, beta * Math.max(batch.steps / refreshes, 1))) };
  };
  return { hyperedges, of, dispose: () => held.dispose() };
}
