import * as tf from '@tensorflow/tfjs-core';
import { floats, range, select } from '../../arrays';
import { ops } from '../../engine/backends';
import { Dense } from '../../engine/layers';
import { column, pick } from '../../engine/operations/contract';
import { interactionEdges } from '../../graph/edges';
import { averaging, filterEntries } from '../../graph/sparse';
import { defineModel, FOR_RATING } from '../contract';
import { ratingLevels } from '../shared/content';
import { activate, squares, times, whole } from '../shared/math';
import { networkModel } from '../shared/network';
import type { Pass } from '../shared/pass';
import { dropout, popularity, steps, trainingSettings, whole as wholeSetting } from '../shared/settings';
import { node2vec, WALK_CHOICE } from '../shared/walks';

const SIDE_DIM = 16;

export const gcmcSn = defineModel({
  name: 'gcmc-sn',
  label: 'GCMC+SN',
  summary: 'Graph convolution with a table for each rating level, and a network embedding as side information.',
  colour: '#AAAA00',
  tasks: FOR_RATING,
  usesLinks: true,
  reference: {
    source: 'van den Berg, Kipf and Welling, 2017, with node2vec as in the comparison of Fan et al., WWW 2019.',
    formula: `h_u     = relu(concat_r Σ(E_r[j] : u rated j as r) / |I_u|)      items mirror users
z_u     = W [h_u; relu(W' n_u + b)]      n_u: node2vec; items have no side information
logit_r = z_uᵀ (a_r1 P_1 + a_r2 P_2) z_i      cross-entropy over levels; it predicts the expected rating`,
    choices: [
      'It trains in batches, whose own edges are hidden. Ranking has a single logit.',
      'W has a bias, and so has each level.',
      WALK_CHOICE,
    ],
  },
  settings: trainingSettings.extend({
    hidden: wholeSetting(50, [10, 1000], 'Width of h, shared among the rating levels'),
    dropout: dropout(0.5),
    steps: steps(16),
    popularity: popularity(true),
  }),
  defaults: {
    dim: 16,
    lr: 0.01,
    l2: 0,
    negatives: 1,
    epochs: 100,
    patience: 5,
    ranking: { dim: 32, hidden: 100, dropout: 0.1, lr: 0.02 },
  },
  footprint: ({ hidden, dim }) => ({ user: 3 + (4 * hidden) / dim, item: 1 + (4 * hidden) / dim, pair: 4 }),
  async create(context, settings) {
    const { view, parameters, task } = context;
    const { dim, l2 } = settings;
    const { values, ofRow } = ratingLevels(view);
    const [levels, edges] = [[...range(values.length)], interactionEdges(view.history, view.items)];
    const width = Math.floor(settings.hidden / levels.length);
    const network = parameters.fixed('network', [view.users, SIDE_DIM], await node2vec(context, SIDE_DIM));
    const social = new Dense(parameters, 'social', { x: SIDE_DIM }, SIDE_DIM, { activation: 'relu' });

    const encoder = (side: 'ofUser' | 'ofItem', others: number): ((pass: Pass, ids: Int32Array) => tf.Tensor2D) => {
      const tables = levels.map((level) =>
        parameters.embedding(`${side}.level${level}`, [others, width], parameters.normal(0.02)),
      );
      const inputs = {
        ...Object.fromEntries(levels.map((level) => [level, width])),
        ...(side === 'ofUser' && { social: SIDE_DIM }),
      };
      const dense = new Dense<string>(parameters, `${side}.z`, inputs, dim);
      return (pass, ids) => {
        const rate = pass.batch ? settings.dropout : 0;
        const all = pass.neighbours(edges[side], ids);
        // Node dropout: a dropped edge has no level.
        const levelOf = select(ofRow, select(edges[side].rows, all.entries)).map((level) =>
          rate > 0 && pass.batch!.random.uniform() < rate ? -1 : level,
        );
        const messages = averaging(all, 1 / (1 - rate));
        const h = tables.map((table, level) =>
          pass.dropout(
            activate('relu', table.sums(filterEntries(messages, (entry) => levelOf[entry] === level))),
            rate,
          ),
        );
        const extra = side === 'ofUser' && { social: social.apply({ x: whole(pick(network, ids)) }) };
        return dense.apply({ ...Object.fromEntries(h.entries()), ...extra });
      };
    };
    const [encodeUsers, encodeItems] = [encoder('ofUser', view.items), encoder('ofItem', view.users)];
    const bases = [1, 2].map((n) => new Dense(parameters, `basis${n}`, { z: dim }, dim, { bias: false }));
    const mix = new Dense(parameters, 'levels', { first: 1, second: 1 }, levels.length);

    return networkModel(context, settings, (pass) => ({
      users(ids) {
        const z = encodeUsers(pass, ids);
        return { vector: bases[0].apply({ z }), second: bases[1].apply({ z }) };
      },
      items: (ids) => ({ vector: encodeItems(pass, ids) }),
      penalty: ({ user, item }) => times(squares(user.vector, item.vector), l2),
      ...(task === 'rating' && {
        score: ({ user, item }) =>
          mix.apply({ first: ops.dot(user.vector, item.vector), second: ops.dot(user.second, item.vector) }),
        loss(_, logits, { rows }) {
          const truth = floats(logits.size, (i) =>
            Number(ofRow[rows[Math.floor(i / levels.length)]] === i % levels.length),
          );
          return tf.neg(tf.mean(tf.log(ops.dot(ops.softmax(logits), tf.tensor2d(truth, logits.shape)))));
        },
        predict: (logits) => ops.affine({ products: [[ops.softmax(logits), column(values)]] }),
      }),
    }));
  },
});
