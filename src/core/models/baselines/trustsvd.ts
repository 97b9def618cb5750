import { floats, tally } from '../../arrays';
import { ops } from '../../engine/backends';
import { interactionEdges } from '../../graph/edges';
import { averaging, entryRows, rowLength, rowLengths } from '../../graph/sparse';
import { defineModel, FOR_RATING } from '../contract';
import { idTable } from '../shared/factors';
import { BIAS_CHOICE, learnedBiases } from '../shared/learned-biases';
import { linkShares } from '../shared/links';
import { plus, squaredError, times, total, weightedSquares } from '../shared/math';
import { networkModel } from '../shared/network';
import { socialWeight, steps, trainingSettings } from '../shared/settings';

export const trustsvd = defineModel({
  name: 'trustsvd',
  label: 'TrustSVD',
  summary: "Biased matrix factorisation plus the implicit influence of a user's items and friends.",
  colour: '#228833',
  tasks: FOR_RATING,
  usesLinks: true,
  reference: {
    source: 'Guo, Zhang and Yorke-Smith, AAAI 2015.',
    formula: `s = μ + b_u + b_i + q_i · (p_u + Σ(y_j : j ∈ I_u) / √|I_u| + Σ(w_v : v ∈ T_u) / √|T_u|)
social term = social · Σ_links ((p_u · w_v − 1)² + ‖p_u‖² / √|T_u|)      each L2 term is divided by the root of its count`,
    choices: [BIAS_CHOICE],
  },
  settings: trainingSettings.extend({ social: socialWeight(0.9), steps: steps(64) }),
  defaults: {
    dim: 10,
    negatives: 1,
    epochs: 100,
    patience: 5,
    steps: 32,
    ranking: { dim: 32, l2: 0.003, social: 0.003, lr: 0.01 },
    rating: { l2: 1.2, lr: 0.01 },
  },
  footprint: () => ({ user: 10, item: 8 }),
  async create(context, settings) {
    const { view, parameters } = context;
    const { history, trust, raters } = view;
    const { dim, l2, social } = settings;
    const [p, q, y] = [
      idTable(context, 'p', 'users', dim),
      idTable(context, 'q', 'items', dim),
      idTable(context, 'y', 'items', dim),
    ];
    const w = parameters.embedding('w', [view.users, dim], parameters.normal(0.01));
    const biases = await learnedBiases(context);
    const [{ ofUser }, shareOf] = [interactionEdges(history, view.items), linkShares(trust)];
    const [activity, incoming] = [rowLengths(history), tally(trust.columns, view.users)];
    const shrink = (count: number): number => l2 / Math.sqrt(count || 1);
    // Every row of every rater reads y_i, so each of the item's own rows carries that many rows' penalty.
    const readers = new Float32Array(view.items);
    entryRows(history.offsets).forEach(
      (user, row) => (readers[history.columns[row]] += activity[user] / raters[history.columns[row]]),
    );

    return networkModel(context, settings, (pass) => ({
      users(ids) {
        const own = p.rows(ids);
        const implicit = [
          y.sums(averaging(pass.neighbours(ofUser, ids), 1, 1 / 2)),
          w.sums(averaging(pass.friends(trust, ids), 1, 1 / 2)),
        ];
        return { own, vector: plus(own, ...implicit), ...biases.user(ids) };
      },
      items: (ids) => ({ vector: q.rows(ids), ...biases.item(ids) }),
      penalty(pairs) {
        const { user, item, users, items } = pairs;
        const { from, to } = shareOf(pass);
        const [trusters, trustees] = [p.rows(from), w.rows(to)];
        return total(
          biases.penalty(pairs),
          weightedSquares(user.own, users.length, (i) => shrink(activity[users[i]])),
          weightedSquares(item.vector, items.length, (i) => shrink(raters[items[i]])),
          weightedSquares(y.picked(items), items.length, (i) => shrink(raters[items[i]]) * readers[items[i]]),
          weightedSquares(trustees, to.length, (i) => shrink(incoming[to[i]]) * (activity[from[i]] || 1)),
          weightedSquares(trusters, from.length, (i) => social / Math.sqrt(rowLength(trust, from[i]))),
          times(
            squaredError(
              ops.dot(trusters, trustees),
              floats(to.length, () => 1),
            ),
            social,
          ),
        );
      },
    }));
  },
});
