import type { TrainingView } from '../../data/split';
import { defineModel, FOR_RATING } from '../contract';
import { CENTRED_CHOICE, Factors, factorSettings, PRIOR_CHOICE } from '../shared/factors';
import { closeness } from '../shared/links';
import { networkModel } from '../shared/network';
import { socialWeight } from '../shared/settings';

/** For each link: (1 + Pearson's r over the items that both rated) / 2, or ½ where r is undefined. */
export function linkSimilarities({ trust, history, ratings, users, items }: TrainingView): Float32Array {
  const similarities = new Float32Array(trust.columns.length).fill(1 / 2);
  const ownRow = new Int32Array(items).fill(-1);
  for (let user = 0; ratings && user < users; user++) {
    for (let row = history.offsets[user]; row < history.offsets[user + 1]; row++) ownRow[history.columns[row]] = row;
    for (let link = trust.offsets[user]; link < trust.offsets[user + 1]; link++) {
      let [n, x, y, xx, yy, xy] = [0, 0, 0, 0, 0, 0];
      for (let row = history.offsets[trust.columns[link]]; row < history.offsets[trust.columns[link] + 1]; row++) {
        const own = ownRow[history.columns[row]];
        if (own < history.offsets[user]) continue;
        const [a, b] = [ratings[own], ratings[row]];
        [n, x, y, xx, yy, xy] = [n + 1, x + a, y + b, xx + a * a, yy + b * b, xy + a * b];
      }
      const spread = (n * xx - x * x) * (n * yy - y * y);
      if (spread > 1e-9) similarities[link] = Math.max((1 + (n * xy - x * y) / Math.sqrt(spread)) / 2, 0);
    }
  }
  return similarities;
}

export const soreg = defineModel({
  name: 'soreg',
  label: 'SoReg',
  summary: 'Matrix factorisation that pulls friends together, the more the closer their ratings agree.',
  colour: '#EE7733',
  tasks: FOR_RATING,
  usesLinks: true,
  reference: {
    source: 'Ma et al., WSDM 2011, the individual-based variant.',
    formula: `s = p_u · q_i
social term = social · Σ_links sim(u, v) ‖p_u − p_v‖²      sim = (1 + Pearson's r) / 2`,
    choices: [CENTRED_CHOICE, PRIOR_CHOICE, 'sim is ½ where r is undefined.'],
  },
  settings: factorSettings.extend({ social: socialWeight(0.1) }),
  defaults: {
    dim: 10,
    negatives: 1,
    epochs: 100,
    patience: 5,
    ranking: { dim: 64, l2: 0.007, social: 0.01, lr: 0.01 },
    rating: { l2: 0.015, prior: 12, lr: 0.007, social: 0.3 },
  },
  create(context, settings) {
    const factors = new Factors(context, settings, 'centred');
    const pull = closeness(
      factors.p,
      { ...context.view.trust, weights: linkSimilarities(context.view) },
      settings.social,
    );
    return networkModel(context, settings, (pass) => factors.equations(() => pull(pass)));
  },
});
