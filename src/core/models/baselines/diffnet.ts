import { ops } from '../../engine/backends';
import { Dense } from '../../engine/layers';
import { pick } from '../../engine/operations/contract';
import { interactionEdges } from '../../graph/edges';
import { averaging } from '../../graph/sparse';
import { defineModel, FOR_RANKING } from '../contract';
import { idTable } from '../shared/factors';
import { plus, squares, times } from '../shared/math';
import { networkModel } from '../shared/network';
import { layers, popularity, steps, trainingSettings } from '../shared/settings';

export const diffnet = defineModel({
  name: 'diffnet',
  label: 'DiffNet',
  summary: "User vectors diffused along the links, plus the mean of the user's items.",
  colour: '#6699CC',
  tasks: FOR_RANKING,
  usesLinks: true,
  reference: {
    source: 'Wu et al., SIGIR 2019, without side features.',
    formula: `h_u ← relu(W [mean(h_v : v ∈ T_u); h_u])      from h_u = p_u, with its own W in each layer
s   = q_i · (h_u + mean(q_j : j ∈ I_u))`,
    choices: [],
  },
  settings: trainingSettings.extend({ layers: layers(2), steps: steps(32), popularity: popularity(false) }),
  defaults: {
    lr: 0.005,
    batch: 2000,
    negatives: 1,
    epochs: 100,
    patience: 5,
    ranking: { l2: 0.002, lr: 0.02, dim: 48 },
    rating: { dim: 16, l2: 0.05 },
  },
  footprint: ({ layers: depth }) => ({ user: 6 + 3 * depth, pair: 3 }),
  create(context, settings) {
    const { view, parameters } = context;
    const { dim } = settings;
    const [p, q] = [idTable(context, 'p', 'users', dim, 0.1), idTable(context, 'q', 'items', dim)];
    const diffusions = Array.from(
      { length: settings.layers },
      (_, layer) =>
        new Dense(parameters, `diffusion${layer + 1}`, { friends: dim, own: dim }, dim, {
          activation: 'relu',
          bias: false,
        }),
    );
    const [unedited, { ofUser }] = [averaging(view.trust), interactionEdges(view.history, view.items)];
    return networkModel(context, settings, (pass) => {
      const trust = pass.edit ? averaging(pass.editedLinks(view.trust)!) : unedited;
      const h = diffusions.reduce((own, layer) => layer.apply({ friends: ops.spmm(trust, own), own }), p.all());
      return {
        users: (ids) => ({ vector: plus(pick(h, ids), q.sums(averaging(pass.neighbours(ofUser, ids)))) }),
        items: (ids) => ({ vector: q.rows(ids) }),
        penalty: ({ user, item }) => times(squares(user.vector, item.vector), settings.l2),
      };
    });
  },
});
