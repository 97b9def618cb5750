import type * as tf from '@tensorflow/tfjs-core';
import { Distinct, floats, ints, range, select } from '../../arrays';
import { Adam } from '../../engine/adam';
import { ops } from '../../engine/backends';
import { pick } from '../../engine/operations/contract';
import { undirected } from '../../graph/proximity';
import { averaging, entryRows, rowLength, rowOf, selectRows } from '../../graph/sparse';
import { Random } from '../../random';
import { defineModel, FOR_RANKING } from '../contract';
import { Collaboration, COLLABORATION_CHOICE } from '../shared/collaboration';
import { idTable } from '../shared/factors';
import { activate, minus, plus, squaredError, squares, times, total, weightedSquares } from '../shared/math';
import { networkModel } from '../shared/network';
import { popularity, real, socialWeight, steps, trainingSettings } from '../shared/settings';

const NON_LINKS = 5;
const PRETRAINING = { epochs: 10, steps: 8, rate: 0.01 };

export const cnsr = defineModel({
  name: 'cnsr',
  label: 'CNSR',
  summary: "A deep ranker whose user vector includes an autoencoder's code of the user's links.",
  colour: '#44BB99',
  tasks: FOR_RANKING,
  reconstructed: true,
  usesLinks: true,
  reference: {
    source: 'Wu et al., IEEE TSMC: Systems 2021.',
    formula: `e_u = tanh(W a_u + b)      a_u: the user's row of links
s   = MLP([h; q_i; h ∘ q_i])      h = p_u + e_u
social terms = alpha · Σ_u ‖σ(W' e_u + b') − a_u‖² + social · Σ_links ‖e_u − e_v‖²`,
    choices: [
      `Links are undirected, and the encoder divides by the root of their number. The decoder rebuilds the links and ${NON_LINKS} sampled users for each. The autoencoder is pretrained for ${PRETRAINING.epochs} epochs, and then trains on.`,
      COLLABORATION_CHOICE,
    ],
  },
  settings: trainingSettings.extend({
    alpha: real(0.1, [0, 1000], "Weight of the autoencoder's error"),
    social: socialWeight(0.01),
    steps: steps(64),
    popularity: popularity(true),
  }),
  defaults: {
    lr: 0.003,
    negatives: 1,
    epochs: 60,
    ranking: { l2: 0.001, lr: 0.007, patience: 8, social: 0.001 },
    rating: { l2: 0.05 },
  },
  footprint: () => ({ user: 14, pair: 7 }),
  async create(context, settings) {
    const { view, parameters } = context;
    const { dim, alpha, social, l2 } = settings;
    const links = undirected(view.trust);
    const linked = range(view.users).filter((user) => rowLength(links, user) > 0);
    const [encoder, decoder] = ['encoder', 'decoder'].map((name) =>
      parameters.embedding(name, [view.users, dim], parameters.normal(0.05)),
    );
    const [encoderBias, decoderBias] = [
      parameters.matrix('encoder.bias', [1, dim], () => 0),
      parameters.embedding('decoder.bias', [view.users, 1], () => -1.5),
    ];
    const encode = (ids: Int32Array, rows = selectRows(links, ids)): tf.Tensor2D =>
      ops.affine({ addends: [encoder.sums(averaging(rows, 1, 1 / 2))], bias: encoderBias, activation: 'tanh' });

    const distinct = new Distinct(view.users);
    /** Both social terms of some linked users. Each user's pull is that of one sampled friend, times their number. */
    const socialTerms = (ids: Int32Array, random: Random): tf.Scalar => {
      const [e, { offsets, columns }] = [encode(ids), selectRows(links, ids)];
      const linkOf = ints(columns.length * (1 + NON_LINKS), (i) => Math.floor(i / (1 + NON_LINKS)));
      const targets = floats(linkOf.length, (i) => Number(i % (1 + NON_LINKS) === 0));
      const decoded = linkOf.map((link, i) => (targets[i] ? columns[link] : linked[random.below(linked.length)]));
      const logits = ops.dot(pick(e, select(entryRows(offsets), linkOf)), decoder.picked(decoded));
      const error = squaredError(activate('sigmoid', logits, decoderBias.picked(decoded)), targets);
      const friends = ids.map((user) => rowOf(links, user)[random.below(rowLength(links, user))]);
      // A hub is the friend of many, and is encoded once.
      const { values, places } = distinct.of(friends);
      const pull = weightedSquares(
        minus(e, pick(encode(values), places)),
        ids.length,
        (i) => (social * rowLength(links, ids[i])) / 2,
      );
      return total(times(error, alpha), pull);
    };

    const [adam, random] = [new Adam(parameters, PRETRAINING.rate), new Random(context.seed, 'pretraining')];
    const parts = Array.from(range(PRETRAINING.epochs * PRETRAINING.steps), (step) =>
      linked.filter((_, i) => i % PRETRAINING.steps === step % PRETRAINING.steps),
    );
    await adam.minimise(parts, (ids) => socialTerms(ids, random)).finally(() => adam.dispose());

    const [p, q] = [idTable(context, 'p', 'users', dim), idTable(context, 'q', 'items', dim)];
    const collaboration = new Collaboration(parameters, dim);
    return networkModel(context, settings, (pass) => ({
      users(ids) {
        const free = p.rows(ids);
        return { free, ...collaboration.side('user', plus(free, encode(ids, pass.friends(links, ids)))) };
      },
      items: (ids) => collaboration.side('item', q.rows(ids)),
      score: ({ user, item }) => collaboration.score(user, item),
      penalty: ({ user, item }) =>
        total(
          times(squares(user.free, item.own), l2),
          socialTerms(select(linked, pass.share(linked.length)), pass.batch!.random),
        ),
    }));
  },
});
