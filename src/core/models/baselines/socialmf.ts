import { range, select } from '../../arrays';
import { averaging, rowLength, selectRows } from '../../graph/sparse';
import { defineModel, FOR_RATING } from '../contract';
import { CENTRED_CHOICE, Factors, factorSettings, PRIOR_CHOICE } from '../shared/factors';
import { minus, squares, times } from '../shared/math';
import { networkModel } from '../shared/network';
import { socialWeight } from '../shared/settings';

export const socialmf = defineModel({
  name: 'socialmf',
  label: 'SocialMF',
  summary: "Matrix factorisation that pulls each user towards their friends' mean.",
  colour: '#AA4499',
  tasks: FOR_RATING,
  usesLinks: true,
  reference: {
    source: 'Jamali and Ester, RecSys 2010.',
    formula: `s = σ(p_u · q_i), mapped to the rating scale
social term = social · Σ_u ‖p_u − mean(p_v : v ∈ T_u)‖²      over users who trust somebody`,
    choices: [CENTRED_CHOICE, PRIOR_CHOICE, 'Errors are measured on the rating scale.'],
  },
  settings: factorSettings.extend({ social: socialWeight(1) }),
  defaults: {
    dim: 10,
    lr: 0.01,
    negatives: 1,
    epochs: 100,
    patience: 5,
    ranking: { dim: 64, lr: 0.01, l2: 0.007, social: 0.1 },
    rating: { l2: 0.01, prior: 4, social: 5 },
  },
  create(context, settings) {
    const factors = new Factors(context, settings, 'squashed');
    const trust = averaging(context.view.trust);
    const trusters = range(context.view.users).filter((user) => rowLength(trust, user) > 0);
    return networkModel(context, settings, (pass) =>
      factors.equations(() => {
        const users = select(trusters, pass.share(trusters.length));
        return times(squares(minus(factors.p.rows(users), factors.p.sums(selectRows(trust, users)))), settings.social);
      }),
    );
  },
});
