import { floats, tally } from '../../arrays';
import { ops } from '../../engine/backends';
import { rowLength } from '../../graph/sparse';
import { defineModel, FOR_RATING } from '../contract';
import { CENTRED_CHOICE, Factors, factorSettings, PRIOR_CHOICE } from '../shared/factors';
import { linkShares } from '../shared/links';
import { activate, squaredError, times, total, weightedSquares } from '../shared/math';
import { networkModel } from '../shared/network';
import { socialWeight } from '../shared/settings';

export const sorec = defineModel({
  name: 'sorec',
  label: 'SoRec',
  summary: 'Factorises the ratings and the links through shared user vectors.',
  colour: '#CC6677',
  tasks: FOR_RATING,
  usesLinks: true,
  reference: {
    source: 'Ma et al., CIKM 2008.',
    formula: `s = σ(p_u · q_i), mapped to the rating scale
social term = social · Σ_links (σ(p_u · z_v) − c_uv)²      c_uv = √(in(v) / (out(u) + in(v)))`,
    choices: [CENTRED_CHOICE, PRIOR_CHOICE, 'Errors are measured on the rating scale. z has the same penalties as p.'],
  },
  settings: factorSettings.extend({ social: socialWeight(1) }),
  defaults: {
    dim: 10,
    lr: 0.01,
    negatives: 1,
    epochs: 100,
    patience: 5,
    ranking: { dim: 64, lr: 0.01, l2: 0.007, social: 0.1 },
    rating: { l2: 0.01, prior: 7, social: 0.2 },
  },
  footprint: () => ({ user: 10 }),
  create(context, settings) {
    const { view, parameters } = context;
    const { dim, social, l2, prior } = settings;
    const factors = new Factors(context, settings, 'squashed');
    const z = parameters.embedding('z', [view.users, dim], parameters.normal(0.01));
    const [shareOf, incoming] = [linkShares(view.trust), tally(view.trust.columns, view.users)];
    return networkModel(context, settings, (pass) =>
      factors.equations(() => {
        const { from, to } = shareOf(pass);
        const c = floats(to.length, (i) =>
          Math.sqrt(incoming[to[i]] / (rowLength(view.trust, from[i]) + incoming[to[i]])),
        );
        const trustees = z.rows(to);
        const predicted = activate('sigmoid', ops.dot(factors.users(from).vector, trustees));
        return total(
          times(squaredError(predicted, c), social),
          weightedSquares(trustees, to.length, (i) => l2 + prior / incoming[to[i]]),
        );
      }),
    );
  },
});
