import { defineModel, FOR_RATING } from '../contract';
import { Factors, factorSettings, PRIOR_CHOICE } from '../shared/factors';
import { BIAS_CHOICE, learnedBiases } from '../shared/learned-biases';
import { total } from '../shared/math';
import { networkModel } from '../shared/network';

export const mf = defineModel({
  name: 'mf',
  label: 'MF',
  summary: 'Matrix factorisation with biases.',
  colour: '#44AA99',
  tasks: FOR_RATING,
  reference: {
    source: 'Koren, Bell and Volinsky, IEEE Computer 2009.',
    formula: 's = μ + b_u + b_i + p_u · q_i',
    choices: [BIAS_CHOICE, PRIOR_CHOICE],
  },
  settings: factorSettings,
  defaults: {
    dim: 20,
    negatives: 1,
    epochs: 100,
    patience: 5,
    ranking: { dim: 64, l2: 0.007, lr: 0.01 },
    rating: { l2: 0.02, prior: 10, lr: 0.007 },
  },
  async create(context, settings) {
    const [factors, biases] = [new Factors(context, settings, 'plain'), await learnedBiases(context)];
    return networkModel(context, settings, () => ({
      users: (ids) => ({ ...factors.users(ids), ...biases.user(ids) }),
      items: (ids) => ({ ...factors.items(ids), ...biases.item(ids) }),
      penalty: (pairs) => total(factors.penalty(pairs), biases.penalty(pairs)),
    }));
  },
});
