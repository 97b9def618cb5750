import * as tf from '@tensorflow/tfjs-core';
import type { TrainingView } from '../../data/split';
import { ops } from '../../engine/backends';
import { pick } from '../../engine/operations/contract';
import { byChannel } from '../../graph/motifs';
import type { Sparse } from '../../graph/sparse';
import type { Attention, Omission, Probe } from '../probe';
import { Pass, type Memory } from '../shared/pass';
import type { SocialEncoder } from './social';

/** For some pairs: the user's attention on their neighbours, and what H is multiplied by. */
type Ends = (
  pass: Pass,
  users: Int32Array,
  items: Int32Array,
) => { weigh: () => [Sparse, tf.Tensor2D]; item: tf.Tensor2D };

export function hgathProbe(
  view: TrainingView,
  memory: Memory,
  social: SocialEncoder | undefined,
  ends: Ends,
): Partial<Probe> {
  async function read(
    user: number,
    omission: Omission,
    items: Int32Array,
    of: (pass: Pass, both: ReturnType<Ends>) => tf.Tensor2D[],
  ): Promise<Float32Array[]> {
    const pass = new Pass({ memory, edit: { user, omission, view } });
    const tensors = tf.tidy(() =>
      of(
        pass,
        ends(
          pass,
          items.map(() => user),
          items,
        ),
      ),
    );
    return Promise.all(tensors.map((tensor) => tensor.data<'float32'>())).finally(() => tf.dispose(tensors));
  }

  let weighted: ReturnType<SocialEncoder['attention']> | undefined;
  return {
    sources: ['items', 'own', 'friends', ...(social ? (['hyperedges'] as const) : [])],
    async attention(user, omission, items) {
      let kept!: Sparse;
      const [weights] = await read(user, omission, items, (_, { weigh }) => {
        const [nodes, column] = weigh();
        kept = nodes;
        return [column];
      });
      return Array.from(items, (_, i) => {
        const attention: Attention = { friends: new Map(), items: new Map() };
        for (let entry = kept.offsets[i]; entry < kept.offsets[i + 1]; entry++) {
          if (weights[entry] === 0) continue;
          const node = kept.columns[entry];
          if (node < view.users) attention.friends.set(node, weights[entry]);
          else attention.items.set(node - view.users, weights[entry]);
        }
        return attention;
      });
    },
    hypergraphs:
      social &&
      (async () => ({
        ...(await (weighted ??= social.attention())),
        async partsOf(user, omission, items) {
          const users = items.map(() => user);
          const parts = await read(user, omission, items, (pass, { item }) =>
            social.shares(pass).map((share) => ops.dot(pick(share, users), item)),
          );
          return byChannel((_, c) => parts[c]);
        },
      })),
  };
}
