import type * as tf from '@tensorflow/tfjs-core';
import { z } from 'zod';
import { Distinct, mean, select } from '../../arrays';
import { ops } from '../../engine/backends';
import type { Embedding } from '../../engine/embedding';
import { Dense, Perceptron } from '../../engine/layers';
import { pick, type Picked } from '../../engine/operations/contract';
import { interactionEdges, linkEdges } from '../../graph/edges';
import { entryRows } from '../../graph/sparse';
import { defineModel, FOR_RATING } from '../contract';
import { normalisedRelu } from '../shared/batch-norm';
import { ratingLevels } from '../shared/content';
import { idTable } from '../shared/factors';
import { activate, attentionPool, squares, times } from '../shared/math';
import { networkModel } from '../shared/network';
import type { Pass } from '../shared/pass';
import { dropout, neighbours, popularity, steps, trainingSettings } from '../shared/settings';

type Matrix = tf.Tensor2D;
const LAST_WIDTH = 16;
const RELU = { activation: 'relu' } as const;

export const graphrec = defineModel({
  name: 'graphrec',
  label: 'GraphRec',
  summary: "Attention over a user's rated items and friends, and over an item's raters.",
  colour: '#CC3311',
  tasks: FOR_RATING,
  usesLinks: true,
  reference: {
    source: "Fan et al., WWW 2019, as in the authors' code.",
    formula: `h_u = relu(W [p_u; att(p_u, {g([q_j; e_r]) : j ∈ I_u})])      g: two ReLU layers; att: an MLP scores each member
z_i = relu(W [q_i; att(q_i, {g([p_v; e_r]) : v ∈ U_i})])
y_u = relu(W [h_u; att(p_u, {p_v : v ∈ T_u})])
s   = MLP([MLP(y_u); MLP(z_i)])`,
    choices: [
      `Adam replaces RMSprop. The attention MLP is dim/2 wide. A predicted rating starts from μ.`,
      "The authors' code leaves the target rating in both histories. Kith hides it.",
    ],
  },
  settings: trainingSettings.extend({
    dropout: dropout(0.1),
    neighbours: neighbours(30),
    batchNorm: z.boolean().default(false).describe('Normalise the hidden layers of the MLPs'),
    steps: steps(64),
    popularity: popularity(true),
  }),
  defaults: {
    dim: 16,
    negatives: 1,
    ranking: { dim: 32, l2: 0.001, batchNorm: true, dropout: 0, lr: 0.01, patience: 8 },
    rating: { l2: 0.1, lr: 0.003, dropout: 0 },
  },
  footprint: ({ neighbours: most }) => ({ user: 17, item: 10, pair: 4 + most / 2 }),
  create(context, settings) {
    const { view, parameters, task } = context;
    const { dim, l2 } = settings;
    const { values, ofRow } = ratingLevels(view);
    const [edges, trust] = [interactionEdges(view.history, view.items), linkEdges(view.trust)];
    // Ranking has to find a product of user and item in the MLPs, which small vectors hide.
    const deviation = task === 'ranking' ? 0.5 : 0.01;
    const [p, q] = [idTable(context, 'p', 'users', dim, deviation), idTable(context, 'q', 'items', dim, deviation)];
    const opinions = parameters.matrix('opinions', [values.length, dim], parameters.normal(0.5));

    /** relu(W [base; att(centre, members)]). `members` has a row for each entry of `offsets`. */
    const aggregator = (
      name: string,
    ): ((base: Matrix, centre: Matrix, offsets: Int32Array, members: Required<Picked>) => Matrix) => {
      const score = new Perceptron(parameters, `${name}.attention`, { member: dim, centre: dim }, [
        dim >> 1,
        dim >> 1,
        1,
      ]);
      const join = new Dense(parameters, `${name}.join`, { base: dim, pooled: dim }, dim, RELU);
      return (base, centre, offsets, { source, index }) => {
        const terms = [
          pick(score.first.project({ member: source }), index),
          pick(score.first.project({ centre }), entryRows(offsets)),
        ];
        return join.apply({
          base,
          pooled: attentionPool({ offsets, columns: index }, score.apply({}, ...terms), source),
        });
      };
    };
    /** One side's step over its ratings. g is computed once for each neighbour and level. */
    const overRatings = (
      side: 'ofUser' | 'ofItem',
      others: Embedding,
    ): ((pass: Pass, ids: Int32Array, own: Matrix) => Matrix) => {
      const first = new Dense(parameters, `${side}.g1`, { node: dim, opinion: dim }, dim, RELU);
      const [second, aggregate] = [new Dense(parameters, `${side}.g2`, { x: dim }, dim, RELU), aggregator(side)];
      const distinct = new Distinct(others.table.shape[0] * values.length);
      return (pass, ids, own) => {
        const { offsets, columns, entries } = pass.neighbours(edges[side], ids, settings.neighbours);
        const levels = select(ofRow, select(edges[side].rows, entries));
        const { values: keys, places } = distinct.of(
          columns.map((node, entry) => node * values.length + levels[entry]),
        );
        const node = others.rows(keys.map((key) => key / values.length));
        const x = first.apply(
          { node },
          pick(
            first.project({ opinion: opinions }),
            keys.map((key) => key % values.length),
          ),
        );
        return aggregate(own, own, offsets, { source: second.apply({ x }), index: places });
      };
    };
    const [overItems, overRaters, overFriends] = [
      overRatings('ofUser', q),
      overRatings('ofItem', p),
      aggregator('friends'),
    ];

    const hiddenLayer = (name: string, width: number): ((x: Matrix, pass: Pass) => Matrix) => {
      const relu = settings.batchNorm
        ? normalisedRelu(parameters, `${name}.norm`, width)
        : (x: Matrix) => activate('relu', x);
      return (x, pass) => pass.dropout(relu(x, pass), settings.dropout);
    };
    const outer = new Dense(parameters, 'outer1', { user: dim, item: dim }, dim);
    const [ofUser, ofItem] = (['user', 'item'] as const).map((side) => {
      const [first, second] = [1, 2].map((n) => new Dense(parameters, `${side}${n}`, { x: dim }, dim));
      const hidden = hiddenLayer(side, dim);
      return (x: Matrix, pass: Pass) =>
        outer.project({ [side]: second.apply({ x: hidden(first.apply({ x }), pass) }) });
    });
    const [hidden1, hidden2] = [hiddenLayer('outer1', dim), hiddenLayer('outer2', LAST_WIDTH)];
    const middle = new Dense(parameters, 'outer2', { x: dim }, LAST_WIDTH);
    const output = parameters.matrix('output', [LAST_WIDTH, 1], parameters.normal(task === 'ranking' ? 0.3 : 0.05));
    const level = parameters.matrix('output.bias', [1, 1], () => (task === 'rating' ? mean(view.ratings!) : 0));

    return networkModel(context, settings, (pass) => ({
      users(ids) {
        const [own, friends] = [p.rows(ids), pass.neighbours(trust, ids, settings.neighbours)];
        const y = overFriends(overItems(pass, ids, own), own, friends.offsets, p.picked(friends.columns));
        return { own, outer: ofUser(y, pass) };
      },
      items(ids) {
        const own = q.rows(ids);
        return { own, outer: ofItem(overRaters(pass, ids, own), pass) };
      },
      score({ user, item }) {
        const x = hidden2(middle.apply({ x: hidden1(outer.apply({}, user.outer, item.outer), pass) }), pass);
        return ops.affine({ products: [[x, output]], bias: level });
      },
      penalty: ({ user, item }) => times(squares(user.own, item.own), l2),
    }));
  },
});
