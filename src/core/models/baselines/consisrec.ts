import type { Tensor2D } from '@tensorflow/tfjs-core';
import { mean } from '../../arrays';
import { ops } from '../../engine/backends';
import { Dense } from '../../engine/layers';
import { pick, type Picked } from '../../engine/operations/contract';
import { undirected } from '../../graph/proximity';
import { defineModel, FOR_RATING } from '../contract';
import { Consistency, itemLinks, relationGraph, type End } from '../shared/consistency';
import type { Network, Rough } from '../shared/equations';
import { squares, times } from '../shared/math';
import { networkModel } from '../shared/network';
import type { Pass } from '../shared/pass';
import { dropout, keep, neighbours, popularity, shortlist, trainingSettings, whole } from '../shared/settings';

export const consisrec = defineModel({
  name: 'consisrec',
  label: 'ConsisRec',
  summary: 'Relational attention over the neighbours that are most consistent with the pair.',
  colour: '#0099BB',
  tasks: FOR_RATING,
  usesLinks: true,
  reference: {
    source: "Yang et al., SIGIR 2021, as in the authors' code.",
    formula: `c = W_q [x; the other end's x]
m = Σ softmax(w · [x_n; e_relation]) x_n      over a share keep of the neighbours, drawn with weight exp(−‖c − x_n‖)
h = relu(W [x; m] + b)
s = h_u · h_i`,
    choices: [
      'The relations are each rating level, undirected links, and links between items of at least `raters` raters with a Jaccard similarity above ½, at most 20 for an item.',
      'Evaluation takes the nearest neighbours instead of drawing. No gradient reaches W_q through the draw.',
      'b starts so that h · h is the mean rating. The embeddings have dropout.',
      'A list of recommendations takes the `shortlist` best items by the score with `keep=1`, and scores those exactly.',
    ],
  },
  settings: trainingSettings.extend({
    keep,
    neighbours: neighbours(30),
    raters: whole(1, [1, 1_000_000], 'Raters that an item needs for links to other items'),
    dropout: dropout(0),
    shortlist: shortlist(200),
    popularity: popularity(true),
  }),
  defaults: {
    dim: 32,
    batch: 2048,
    negatives: 1,
    ranking: { lr: 0.02, l2: 0.002, raters: 5, patience: 8, dropout: 0.2 },
    rating: { l2: 0.1, lr: 0.001, dropout: 0.5, dim: 16 },
  },
  footprint: () => ({ user: 10, item: 8, pair: 13 }),
  async create(context, settings) {
    const { view, parameters, task } = context;
    const { dim, keep, l2 } = settings;
    const nodes = parameters.embedding('nodes', [view.users + view.items, dim], parameters.normal(0.01));
    const vectors = (ids: Int32Array, pass: Pass): Required<Picked> => {
      const { source, index } = nodes.picked(ids);
      return { source: pass.dropout(source, settings.dropout), index };
    };
    const graph = relationGraph(view, undirected(view.trust), await itemLinks(context, settings.raters));
    const quota = (degree: number): number => Math.max(1, Math.floor(keep * degree + 1e-9));
    const consistency = new Consistency(context, graph, {
      dim,
      neighbours: settings.neighbours,
      quota,
      squared: false,
      vectors,
    });
    const query = new Dense(parameters, 'query', { own: dim, other: dim }, dim, { bias: false });
    const level = Math.sqrt((task === 'rating' ? Math.max(mean(view.ratings!), 1) : 4) / dim);
    const [ofUser, ofItem] = ['user', 'item'].map((name) => {
      const combine = new Dense(parameters, name, { own: dim, pooled: dim }, dim, { bias: false });
      const bias = parameters.matrix(`${name}.bias`, [1, dim], () => level);
      return ({ own, places, pooled }: End): Tensor2D =>
        ops.affine({
          addends: [combine.project({ pooled }, pick(combine.project({ own }), places))],
          bias,
          activation: 'relu',
        });
    });
    const ask = (own: Picked, other: Picked): Tensor2D =>
      query.apply(
        {},
        pick(query.project({ own: own.source }), own.index),
        pick(query.project({ other: other.source }), other.index),
      );

    const network: Network = (pass) => {
      let ends: End[] = [];
      return {
        users: () => ({}),
        items: () => ({}),
        score({ users, items }) {
          ends = consistency.pairs(pass, users, items, (user, item) => [ask(user, item), ask(item, user)]);
          return ops.dot(ofUser(ends[0]), ofItem(ends[1]));
        },
        penalty: () => times(squares(...ends.map(({ own, places }) => pick(own, places))), l2),
      };
    };
    const withoutQuery: Rough['network'] = (pass) => ({
      users: (ids) => ({ vector: ofUser(consistency.alone(pass, 'users', ids)) }),
      items: (ids) => ({ vector: ofItem(consistency.alone(pass, 'items', ids)) }),
    });
    return networkModel(context, settings, network, {
      rough: { network: withoutQuery, shortlist: settings.shortlist },
    });
  },
});
