import { defineModel, FOR_RANKING } from '../contract';
import { Factors, factorSettings, PRIOR_CHOICE } from '../shared/factors';
import { networkModel } from '../shared/network';
import { popularity } from '../shared/settings';

export const bpr = defineModel({
  name: 'bpr',
  label: 'BPR',
  summary: 'Matrix factorisation trained to put seen items above unseen ones.',
  colour: '#A6761D',
  tasks: FOR_RANKING,
  reference: { source: 'Rendle et al., UAI 2009.', formula: 's = p_u · q_i', choices: [PRIOR_CHOICE] },
  settings: factorSettings.extend({ popularity: popularity(false) }),
  defaults: {
    dim: 64,
    lr: 0.005,
    negatives: 1,
    epochs: 100,
    patience: 5,
    ranking: { l2: 0.005, lr: 0.01, negatives: 2 },
    rating: { dim: 20, l2: 0.05, prior: 5 },
  },
  create(context, settings) {
    const factors = new Factors(context, settings, 'plain');
    return networkModel(context, settings, () => factors.equations());
  },
});
