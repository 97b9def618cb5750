import { Distinct, joined, range, select } from '../../arrays';
import { ops } from '../../engine/backends';
import { Dense } from '../../engine/layers';
import { pick } from '../../engine/operations/contract';
import { linkEdges } from '../../graph/edges';
import { averaging, entryRows, fromEntries, selectRows, type Sparse } from '../../graph/sparse';
import { defineModel, FOR_RANKING } from '../contract';
import { Collaboration, COLLABORATION_CHOICE } from '../shared/collaboration';
import type { Rough } from '../shared/equations';
import { idTable } from '../shared/factors';
import { attentionPool, inOrder, squares, times } from '../shared/math';
import { networkModel } from '../shared/network';
import type { Pass } from '../shared/pass';
import { neighbours, popularity, shortlist, trainingSettings } from '../shared/settings';
import { node2vec, WALK_CHOICE } from '../shared/walks';

const ATTENTION_WIDTH = 8;

export const scan = defineModel({
  name: 'scan',
  label: 'SCAN',
  summary: 'For each item, attention over the user and their friends, started from a network embedding.',
  colour: '#77AADD',
  tasks: FOR_RANKING,
  reconstructed: true,
  usesLinks: true,
  reference: {
    source: 'Li, Tei and Fukazawa, WI 2019.',
    formula: `α_v = softmax(w · relu(W [p_u ∘ p_v; p_u ∘ q_i; p_v ∘ q_i] + b))      over v ∈ T_u ∪ {u}; p is started by node2vec
h   = Σ α_v p_v
s   = MLP([h; q_i; h ∘ q_i])`,
    choices: [
      `The attention layer is ${ATTENTION_WIDTH} wide.`,
      COLLABORATION_CHOICE,
      WALK_CHOICE,
      'A list of recommendations takes the `shortlist` best items under even attention, and scores those exactly.',
    ],
  },
  settings: trainingSettings.extend({
    neighbours: neighbours(30),
    shortlist: shortlist(200),
    popularity: popularity(true),
  }),
  defaults: {
    lr: 0.003,
    negatives: 1,
    epochs: 60,
    ranking: { l2: 0.001, lr: 0.005, patience: 8 },
    rating: { l2: 0.05 },
  },
  footprint: ({ neighbours: most }, { users, links }) => ({ pair: 12 + 2.5 * Math.min(most, (2 * links) / users) }),
  async create(context, settings) {
    const { view, parameters } = context;
    const { dim, l2 } = settings;
    const [start, draw] = [await node2vec(context, dim), parameters.normal(0.01)];
    const [p, q] = [
      parameters.embedding('p', [view.users, dim], (i) => start[i] || draw()),
      idTable(context, 'q', 'items', dim),
    ];
    const hidden = new Dense(parameters, 'attention', { tie: dim, taste: dim, friendsTaste: dim }, ATTENTION_WIDTH, {
      activation: 'relu',
    });
    const logit = new Dense(parameters, 'logit', { x: ATTENTION_WIDTH }, 1, { bias: false });
    const collaboration = new Collaboration(parameters, dim);
    const [trust, distinct] = [linkEdges(view.trust), new Distinct(view.users)];

    /** Each user, and then their friends. */
    const circlesOf = (pass: Pass, ids: Int32Array): Sparse => {
      const { offsets, columns } = pass.neighbours(trust, ids, settings.neighbours);
      return fromEntries(joined(range(ids.length), entryRows(offsets)), joined(ids, columns), ids.length);
    };
    const items = (ids: Int32Array): ReturnType<Collaboration['side']> => collaboration.side('item', q.rows(ids));
    const evenly: Rough['network'] = (pass) => ({
      users: (ids) => collaboration.side('user', p.sums(averaging(circlesOf(pass, ids)))),
      items,
      score: ({ user: { own, tower }, item }) =>
        collaboration.score({ own, tower }, { own: item.own, tower: item.tower }),
    });

    return networkModel(
      context,
      settings,
      (pass) => ({
        users: (ids) => ({ own: p.rows(ids) }),
        items,
        score({ user, item, users }) {
          const { values: ids, places } = distinct.of(users);
          const circles = circlesOf(pass, ids);
          const members = p.rows(circles.columns);
          const ties = hidden.project({
            tie: ops.multiply(pick(members, select(circles.offsets, entryRows(circles.offsets))), members),
          });
          const tastes = hidden.project({ taste: ops.multiply(user.own, item.own) });

          const entries = selectRows(inOrder(circles), places);
          const pairOf = entryRows(entries.offsets);
          const friendsTaste = ops.multiply(
            pick(members, entries.columns),
            pick(item.own.source, select(item.own.index!, pairOf)),
          );
          const logits = logit.apply({
            x: hidden.apply({ friendsTaste }, pick(ties, entries.columns), pick(tastes, pairOf)),
          });
          return collaboration.score(collaboration.side('user', attentionPool(entries, logits, members)), item);
        },
        penalty: ({ user, item }) => times(squares(user.own, item.own), l2),
      }),
      { rough: { network: evenly, shortlist: settings.shortlist } },
    );
  },
});
