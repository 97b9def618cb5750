import { floats } from '../../arrays';
import { ops } from '../../engine/backends';
import { Dense, Perceptron } from '../../engine/layers';
import { defineModel, FOR_RANKING } from '../contract';
import { idTable } from '../shared/factors';
import { meanLogLoss, scaleRows, squares, times } from '../shared/math';
import { networkModel } from '../shared/network';
import { popularity, trainingSettings, whole } from '../shared/settings';

export const ncf = defineModel({
  name: 'ncf',
  label: 'NCF',
  summary: 'Matrix factorisation beside a multilayer perceptron (NeuMF).',
  colour: '#EE3377',
  tasks: FOR_RANKING,
  reference: {
    source: 'He et al., WWW 2017, the NeuMF variant.',
    formula:
      "s = w · [p_u ∘ q_i; MLP([p'_u; q'_i])] + b      MLP: 2 dim → dim → dim/2 → dim/4; the loss is binary cross-entropy",
    choices: ['There is no pretraining. The weights on p ∘ q start at 1.'],
  },
  settings: trainingSettings.extend({
    factors: whole(8, [1, 512], 'Length of the vectors p and q of the factorisation'),
    popularity: popularity(false),
  }),
  defaults: { lr: 0.003, epochs: 60, ranking: { l2: 0.015, factors: 32, lr: 0.005 }, rating: { l2: 0.05 } },
  footprint: () => ({ user: 8, item: 8, pair: 7 }),
  create(context, settings) {
    const { parameters, task } = context;
    const { dim, factors, negatives, l2 } = settings;
    const [p, deepP] = [idTable(context, 'p', 'users', factors), idTable(context, 'deepP', 'users', dim)];
    const [q, deepQ] = [idTable(context, 'q', 'items', factors), idTable(context, 'deepQ', 'items', dim)];
    const tower = new Perceptron(parameters, 'tower', { user: dim, item: dim }, [dim, dim >> 1, dim >> 2, 1]);
    const output = new Dense(parameters, 'output', { product: factors }, 1, { bias: false, start: () => 1 });
    return networkModel(context, settings, () => ({
      users(ids) {
        const deep = deepP.rows(ids);
        return { own: p.rows(ids), deep, tower: tower.first.project({ user: deep }) };
      },
      items(ids) {
        const deep = deepQ.rows(ids);
        return { own: q.rows(ids), deep, tower: tower.first.project({ item: deep }) };
      },
      score: ({ user, item }) =>
        output.apply({ product: ops.multiply(user.own, item.own) }, tower.apply({}, user.tower, item.tower)),
      loss(usual, scores) {
        if (task === 'rating') return usual();
        const signs = floats(scores.size, (pair) => (pair % (1 + negatives) === 0 ? 1 : -1));
        return times(meanLogLoss(scaleRows(scores, signs)), 1 + negatives);
      },
      penalty: ({ user, item }) => times(squares(user.own, user.deep, item.own, item.deep), l2),
    }));
  },
});
