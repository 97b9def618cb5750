import * as tf from '@tensorflow/tfjs-core';
import { sum } from '../../arrays';
import { ops } from '../../engine/backends';
import { pick } from '../../engine/operations/contract';
import { CHANNELS } from '../../graph/channels';
import { entryRows, rowCount, type Sparse } from '../../graph/sparse';
import { defineModel, FOR_RANKING } from '../contract';
import { historyGraph, WHOLE_GRAPH_CHOICE } from '../shared/bipartite';
import {
  againstMean,
  channelAttention,
  motifsOf,
  selfGate,
  shuffledRows,
  shuffledRowsAndColumns,
} from '../shared/channels';
import { idTable } from '../shared/factors';
import { meanLogLoss, minus, plus, scaleRows, squares, times, total, whole } from '../shared/math';
import { networkModel } from '../shared/network';
import { beta, layers, neighbours, popularity, steps, trainingSettings } from '../shared/settings';

type Matrix = tf.Tensor2D;

function rowNormalised(matrix: Required<Sparse>): Sparse {
  const { offsets, weights } = matrix;
  const totals = Array.from({ length: rowCount(matrix) }, (_, row) =>
    sum(weights.subarray(offsets[row], offsets[row + 1])),
  );
  const rows = entryRows(offsets);
  return { ...matrix, weights: weights.map((weight, entry) => weight / totals[rows[entry]]) };
}

const unitRows = (x: Matrix): Matrix => scaleRows(x, tf.rsqrt(tf.add<Matrix>(ops.dot(x, x), 1e-8)));

export const mhcn = defineModel({
  name: 'mhcn',
  label: 'MHCN',
  summary: 'Self-supervised convolution over three motif channels and the graph of users and items.',
  colour: '#9966CC',
  tasks: FOR_RANKING,
  usesLinks: true,
  reference: {
    source: 'Yu et al., WWW 2021.',
    formula: `A_s = (FF) ∘ F,  A_j = (XXᵀ) ∘ F,  A_p = XXᵀ − A_j where above 1      F: the undirected links; rows are normalised
mix = Σ α_c h_c + h_0 / 2
h_c ← A_c h_c,  q ← X̂ᵀ mix,  h_0 ← X̂q      each table sums its layer 0 and its length-normalised later layers
s   = mix_u · q_i`,
    choices: [
      WHOLE_GRAPH_CHOICE,
      'A user keeps the `neighbours` largest entries in each channel. L2 counts the vectors that a batch scores.',
    ],
  },
  settings: trainingSettings.extend({
    layers: layers(2),
    neighbours: neighbours(100),
    beta,
    steps: steps(16),
    popularity: popularity(false),
  }),
  defaults: {
    dim: 50,
    lr: 0.01,
    batch: 2000,
    negatives: 1,
    epochs: 100,
    patience: 5,
    ranking: { l2: 0.01, beta: 0.002 },
    rating: { l2: 0.05, beta: 0.002, dim: 16, lr: 0.005 },
  },
  footprint: ({ layers: depth }) => ({ user: 60 + 20 * depth, item: 8 + 3 * depth, pair: 2 }),
  async create(context, settings) {
    const { view, parameters } = context;
    const { dim, beta, l2 } = settings;
    const motifs = await motifsOf(context, settings.neighbours);
    const [unedited, graphOf] = [CHANNELS.map((name) => rowNormalised(motifs[name])), historyGraph(view)];
    const [p, q] = [idTable(context, 'p', 'users', dim, 0.1), idTable(context, 'q', 'items', dim, 0.1)];
    const gates = [...CHANNELS, 'plain'].map((name) => selfGate(parameters, `${name}.gate`, dim));
    const signalGates = CHANNELS.map((name) => selfGate(parameters, `${name}.signal`, dim));
    const attend = channelAttention(parameters, dim);
    /** The tables are the three channels, then h_0, then q. */
    const mixOf = (tables: Matrix[]): Matrix => plus(plus(...attend(tables.slice(0, 3))), times(tables[3], 1 / 2));

    return networkModel(context, settings, (pass) => {
      const [{ batch }, { toUsers, toItems }] = [pass, graphOf(pass)];
      // The partners in the purchase channel are strangers.
      const channels = CHANNELS.map((name, c) =>
        pass.edit && name !== 'purchase'
          ? rowNormalised(pass.editedLinks(motifs[name]) as Required<Sparse>)
          : unedited[c],
      );
      const [p0, q0] = [p.all(), q.all()];
      let tables = [...gates.map((gate) => gate(p0)), q0];
      const terms = tables.map((table) => [table]);
      for (let layer = 0; layer < settings.layers; layer++) {
        tables = [
          ...channels.map((a, c) => ops.spmm(a, tables[c])),
          ops.spmm(toUsers, tables[4]),
          ops.spmm(toItems, mixOf(tables)),
        ];
        tables.forEach((table, t) => terms[t].push(unitRows(table)));
      }
      const sums = terms.map((layersOfTable) => plus(...layersOfTable));
      const mix = mixOf(sums);

      const selfSupervision = (a: Sparse, c: number): tf.Scalar => {
        const e = signalGates[c](mix);
        const z = ops.spmm(a, e);
        const [otherE, otherZ] = [shuffledRows(e, batch!.random), shuffledRowsAndColumns(z, batch!.random)];
        const [own, swapped, mixed] = [ops.dot(e, z), ops.dot(otherE, z), ops.dot(e, otherZ)];
        return total(
          ...[minus(own, swapped), minus(swapped, mixed), againstMean(minus(z, otherZ), z)].map(meanLogLoss),
        );
      };
      return {
        users: (ids) => ({ vector: whole(pick(mix, ids)) }),
        items: (ids) => ({ vector: whole(pick(sums[4], ids)) }),
        penalty: ({ users, items }) =>
          total(
            times(squares(pick(p0, users), pick(q0, items)), l2),
            times(total(...(beta > 0 ? channels.map(selfSupervision) : [])), beta * view.users),
          ),
      };
    });
  },
});
