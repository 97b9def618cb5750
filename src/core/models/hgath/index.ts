import * as tf from '@tensorflow/tfjs-core';
import { range } from '../../arrays';
import { ops } from '../../engine/backends';
import { Dense } from '../../engine/layers';
import { pick, type Picked, type Rows } from '../../engine/operations/contract';
import { defineModel } from '../contract';
import type { Probe } from '../probe';
import { Consistency, itemLinks, relationGraph, type End } from '../shared/consistency';
import type { Network, Rough, Side } from '../shared/equations';
import { plus, squares, times, total, whole } from '../shared/math';
import { networkModel } from '../shared/network';
import type { Memory } from '../shared/pass';
import { nodeVectors } from './nodes';
import { hgathProbe } from './probe';
import { REFERENCE } from './reference';
import { hgathSettings } from './settings';
import { socialEncoder } from './social';

export const hgath = defineModel({
  name: 'hgath',
  label: 'HGATH',
  summary: 'Consistent neighbours, plus self-supervised attention over three motif hypergraphs.',
  colour: '#D55E00',
  tasks: { ranking: 'published', rating: 'published' },
  usesLinks: true,
  reference: REFERENCE,
  settings: hgathSettings,
  defaults: {
    batch: 4096,
    negatives: 1,
    epochs: 30,
    ranking: { lr: 0.02, l2: 0.002 },
    rating: { lr: 0.0015, l2: 0.02 },
  },
  footprint: ({ encoder, layers, raters }, { items, rows }) => ({
    user: encoder === 'none' ? 8 : 40 + 3 * layers,
    item: 1 + 6 * Math.min(rows / raters / items / 2, 1),
    pair: 14,
    bytes: 90 * rows,
  }),

  async create(context, settings) {
    const { view, parameters, task } = context;
    const { dim, keep, neighbours, l2 } = settings;
    const vectors = nodeVectors(context, settings);
    const graph = relationGraph(view, view.trust, await itemLinks(context, settings.raters));
    const quota = (degree: number): number => Math.ceil(keep * degree - 1e-9);
    const consistency = new Consistency(context, graph, { dim, neighbours, quota, squared: true, vectors });
    const query = new Dense(parameters, 'query', { user: dim, item: dim }, dim, { activation: 'relu' });
    const combine = new Dense(parameters, 'combine', { own: dim, pooled: dim }, dim, { activation: 'tanh' });
    const social =
      settings.encoder === 'none'
        ? undefined
        : await socialEncoder(context, settings, (pass) => whole(vectors(range(view.users), pass)));

    // Eq. 1
    const queries = (user: Picked, item: Picked): tf.Tensor2D[] => {
      const q = query.apply(
        {},
        pick(query.project({ user: user.source }), user.index),
        pick(query.project({ item: item.source }), item.index),
      );
      return [q, q];
    };
    // Eq. 5: h = e + m + tanh(W [e; m])
    const h = ({ own, places, pooled }: End, ...more: Rows[]): tf.Tensor2D =>
      plus(pick(own, places), pooled, combine.apply({ pooled }, pick(combine.project({ own }), places)), ...more);

    const network: Network = (pass) => {
      const { batch } = pass;
      const hypergraph = pass.edit?.omission.hyperedges ? undefined : social?.of(pass);
      let ends: End[] = [];
      return {
        users: (ids): Side => (hypergraph ? { H: hypergraph.rows(ids) } : {}),
        items: () => ({}),
        // Eq. 19
        score({ user, users, items }) {
          ends = consistency.pairs(pass, users, items, queries);
          return times(ops.dot(h(ends[0], ...Object.values(user)), h(ends[1])), 1 / 2);
        },
        loss: (usual) => (task === 'rating' ? tf.sqrt(tf.add(usual(), 1e-12)) : usual()),
        penalty({ items }) {
          const size = times(squares(...ends.map(({ own, places }) => pick(own, places))), l2 / items.length);
          return times(total(size, hypergraph?.loss ?? total()), batch!.rows.length);
        },
      };
    };
    const withoutQuery: Rough['network'] = (pass) => {
      const hypergraph = pass.edit?.omission.hyperedges ? undefined : social?.of(pass);
      return {
        users: (ids) => ({
          vector: times(h(consistency.alone(pass, 'users', ids), ...(hypergraph ? [hypergraph.rows(ids)] : [])), 1 / 2),
        }),
        items: (ids) => ({ vector: h(consistency.alone(pass, 'items', ids)) }),
      };
    };

    const inspect = (memory: Memory): Partial<Probe> =>
      hgathProbe(view, memory, social, (pass, users, items) => {
        const [user, item] = consistency.pairs(pass, users, items, queries);
        return { weigh: user.weigh!, item: times(h(item), 1 / 2) };
      });
    const rough = { network: withoutQuery, shortlist: settings.shortlist };
    const model = await networkModel(context, settings, network, {
      fromBiases: true,
      rough,
      inspect,
      dispose: social?.dispose,
    });
    return { ...model, structures: social && { hyperedges: social.hyperedges } };
  },
});
