import type * as tf from '@tensorflow/tfjs-core';
import { floats, mean, range, select, selectFloats } from '../../arrays';
import type { TrainingView } from '../../data/split';
import { ops } from '../../engine/backends';
import { Dense } from '../../engine/layers';
import { interactionEdges } from '../../graph/edges';
import { fromWeightedRows, HUB, productRows, strongest } from '../../graph/products';
import { averaging, filterEntries, selectRows, type Sparse } from '../../graph/sparse';
import { defineModel, FOR_RATING } from '../contract';
import type { Network, Side } from '../shared/equations';
import { idTable } from '../shared/factors';
import { plus, squares, times } from '../shared/math';
import { networkModel } from '../shared/network';
import { dropout, real, steps, trainingSettings } from '../shared/settings';

const MOST_FRIENDS_ITEMS = 100;

/** f_u: each item's mean x over the friends who rated it, for the items that most of them rated. */
function friendsRatings({ history, items }: TrainingView, x: Float32Array, trust: Sparse, users: Int32Array): Sparse {
  const product = productRows(trust, { ...history, weights: x }, items, HUB);
  return fromWeightedRows(users.length, (row) => {
    const { columns, counts, sums } = product(row);
    return strongest(columns, (item) => counts[item], MOST_FRIENDS_ITEMS, users[row]).map(({ column, value }) => ({
      column,
      value: sums[column] / value,
    }));
  });
}

export const sdae = defineModel({
  name: 'sdae',
  label: 'SDAE',
  summary: "Two denoising autoencoders, of the user's ratings and of their friends', with a fused code.",
  colour: '#EE8866',
  tasks: FOR_RATING,
  reconstructed: true,
  usesLinks: true,
  reference: {
    source: 'Wang, Song and Cong, J. Phys. Conf. Ser. 1871, 2021.',
    formula: `h = gamma · enc(drop(x_u)) + (1 − gamma) · enc'(drop(f_u))      x_u: ratings − μ, or ones in ranking; f_u: the friends' mean x
s = μ + dec(h)_i      enc: items → dim → dim/2 with tanh; dec mirrors it, with a linear output`,
    choices: [
      `f_u holds the ${MOST_FRIENDS_ITEMS} items that most friends rated. Each input is divided by the root of its number of entries.`,
      "In rating, μ and the decoder's output bias are replaced by the `bias` model, without the row being predicted. In ranking, that bias starts at the log of the item's raters.",
    ],
  },
  settings: trainingSettings.extend({
    dropout: dropout(0.3),
    gamma: real(0.7, [0, 1], "Weight of the user's own code against the friends'"),
    steps: steps(64),
  }),
  defaults: {
    dim: 64,
    lr: 0.003,
    negatives: 1,
    epochs: 100,
    patience: 5,
    steps: 32,
    ranking: { l2: 0.0001, lr: 0.005 },
    rating: { l2: 0.05 },
  },
  footprint: () => ({ item: 11, pair: 5 }),
  async create(context, settings) {
    const { view, parameters, task, derive } = context;
    const { history, trust } = view;
    const { dim, gamma, l2 } = settings;
    const level = task === 'rating' ? mean(view.ratings!) : 0;
    const x = floats(history.columns.length, (row) => (task === 'rating' ? view.ratings![row] - level : 1));
    const friends = await derive(
      "friends' ratings",
      [trust.offsets, trust.columns, history.offsets, history.columns, x],
      () => friendsRatings(view, x, trust, range(view.users)),
    );
    const { ofUser } = interactionEdges(history, view.items);

    const [own, social] = ['own', 'friends'].map((name) => ({
      input: idTable(context, `${name}.input`, 'items', dim),
      bias: parameters.matrix(`${name}.input.bias`, [1, dim], () => 0),
      code: new Dense(parameters, `${name}.code`, { x: dim }, dim >> 1, { activation: 'tanh' }),
    }));
    const expand = new Dense(parameters, 'expand', { code: dim >> 1 }, dim, { activation: 'tanh' });
    const [output, outputBias] = [
      idTable(context, 'output', 'items', dim),
      parameters.embedding('output.bias', [view.items, 1], (item) => Math.log1p(view.raters[item])),
    ];

    const network: Network = (pass) => {
      const encode = ({ input, bias, code }: typeof own, entries: Sparse): tf.Tensor2D => {
        const rate = pass.batch ? settings.dropout : 0;
        const kept = rate > 0 ? filterEntries(entries, () => pass.batch!.random.uniform() >= rate) : entries;
        const weights = averaging(kept, (1 - rate) ** -0.5, 1 / 2).weights!.map(
          (scale, entry) => scale * kept.weights![entry],
        );
        return code.apply({ x: ops.affine({ addends: [input.sums({ ...kept, weights })], bias, activation: 'tanh' }) });
      };
      return {
        users(ids) {
          const rated = pass.neighbours(ofUser, ids);
          const mine = encode(own, { ...rated, weights: selectFloats(x, select(ofUser.rows, rated.entries)) });
          const theirs = pass.edit ? friendsRatings(view, x, pass.friends(trust, ids), ids) : selectRows(friends, ids);
          return {
            vector: expand.apply({
              code: plus(times(mine, gamma), times(encode(social, theirs), 1 - gamma)),
            }),
          };
        },
        items: (ids): Side => ({ vector: output.rows(ids), ...(task === 'ranking' && { bias: outputBias.rows(ids) }) }),
        penalty: ({ item, items }) =>
          times(squares(item.vector, own.input.picked(items), social.input.picked(items)), l2),
      };
    };
    return networkModel(context, settings, network, { fromBiases: true });
  },
});
