import { ops } from '../../engine/backends';
import { pick } from '../../engine/operations/contract';
import { selectRows } from '../../graph/sparse';
import { defineModel, FOR_RANKING } from '../contract';
import { historyGraph, WHOLE_GRAPH_CHOICE } from '../shared/bipartite';
import { idTable } from '../shared/factors';
import { plus, times, total, weightedSquares, whole } from '../shared/math';
import { networkModel } from '../shared/network';
import { layers, popularity, steps, trainingSettings } from '../shared/settings';

export const lightgcn = defineModel({
  name: 'lightgcn',
  label: 'LightGCN',
  summary: 'Embeddings smoothed over the graph of users and items.',
  colour: '#33BBEE',
  tasks: FOR_RANKING,
  reference: {
    source: 'He et al., SIGIR 2020.',
    formula: `P' = X̂Q,  Q' = X̂ᵀP      X̂_ui = X_ui / √(|I_u| |U_i|)
s  = (mean of the layers of P)_u · (mean of the layers of Q)_i`,
    choices: [WHOLE_GRAPH_CHOICE],
  },
  settings: trainingSettings.extend({ layers: layers(3), steps: steps(16), popularity: popularity(false) }),
  defaults: {
    dim: 64,
    lr: 0.02,
    batch: 2048,
    negatives: 1,
    epochs: 100,
    patience: 5,
    ranking: { l2: 0.0005, lr: 0.03 },
    rating: { l2: 0.01 },
  },
  footprint: ({ layers: depth }) => ({ user: 7 + 2 * depth, item: 6 }),
  create(context, settings) {
    const graphOf = historyGraph(context.view);
    const [p, q] = [
      idTable(context, 'p', 'users', settings.dim, 0.1),
      idTable(context, 'q', 'items', settings.dim, 0.1),
    ];
    return networkModel(context, settings, (pass) => {
      const { toUsers, toItems } = graphOf(pass);
      // Q's layers follow from P's, so their sum is made only for the items that are asked for.
      const ps = [p.all(), q.sums(toUsers)];
      for (let layer = 2; layer <= settings.layers; layer++) ps.push(ops.roundTrip(toItems, ps[layer - 2]));
      const [users, spreading] = [plus(...ps), plus(...ps.slice(0, -1))];
      return {
        users: (ids) => ({ own: p.rows(ids), vector: times(whole(pick(users, ids)), 1 / ps.length) }),
        items(ids) {
          const own = q.rows(ids);
          return { own, vector: times(plus(own, ops.spmm(selectRows(toItems, ids), spreading)), 1 / ps.length) };
        },
        penalty: ({ user, item, users: { length } }) =>
          total(...[user, item].map(({ own }) => weightedSquares(own, length, () => settings.l2))),
      };
    });
  },
});
