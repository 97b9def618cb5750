import * as tf from '@tensorflow/tfjs-core';
import { floats, range } from '../../arrays';
import type { TrainingView } from '../../data/split';
import { ops } from '../../engine/backends';
import { fromRows, transpose, type Sparse } from '../../graph/sparse';
import type { Random } from '../../random';
import { defineModel, FOR_RATING } from '../contract';
import { CENTRED_CHOICE, Factors, factorSettings, PRIOR_CHOICE } from '../shared/factors';
import { closeness } from '../shared/links';
import { networkModel } from '../shared/network';
import { socialWeight, whole } from '../shared/settings';
import { embedWalks, WALK_CHOICE } from '../shared/walks';

const WALK_DIM = 20;
const USERS_AT_ONCE = 256;

/** Each user's k nearest by cosine, in an embedding of walks that step to a user in proportion to the items shared. */
async function semanticFriends({ history, items, users, raters }: TrainingView, k: number): Promise<Sparse> {
  const ratersOf = transpose(history, items);
  // A ticket for every other rater of every training row, so the co-rating graph is never built.
  const tickets = new Float64Array(history.columns.length + 1);
  history.columns.forEach((item, row) => (tickets[row + 1] = tickets[row] + raters[item] - 1));
  const ticketsOf = (user: number): number => tickets[history.offsets[user + 1]] - tickets[history.offsets[user]];
  const next = (user: number, random: Random): number => {
    let [low, high] = [history.offsets[user], history.offsets[user + 1] - 1];
    const ticket = tickets[low] + random.below(ticketsOf(user));
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (tickets[middle] <= ticket) low = middle;
      else high = middle - 1;
    }
    const entry = ratersOf.offsets[history.columns[low]] + ticket - tickets[low];
    return ratersOf.columns[entry + Number(ratersOf.columns[entry] >= user)];
  };
  const walkers = range(users).filter((user) => ticketsOf(user) > 0);
  const vectors = await embedWalks(users, walkers, next, WALK_DIM);

  const lengths = floats(
    walkers.length,
    (i) => Math.hypot(...vectors.subarray(walkers[i] * WALK_DIM, (walkers[i] + 1) * WALK_DIM)) || 1,
  );
  const units = floats(
    walkers.length * WALK_DIM,
    (j) => vectors[walkers[Math.floor(j / WALK_DIM)] * WALK_DIM + (j % WALK_DIM)] / lengths[Math.floor(j / WALK_DIM)],
  );
  const [all, friends] = [tf.tensor2d(units, [walkers.length, WALK_DIM]), new Map<number, number[]>()];
  for (let first = 0; first < walkers.length; first += USERS_AT_ONCE) {
    const count = Math.min(USERS_AT_ONCE, walkers.length - first);
    const nearest = tf.tidy(
      () =>
        ops.topK(
          ops.crossDot(tf.slice(all, first, count), all),
          k,
          fromRows(count, (i) => [first + i]),
        ).columns,
    );
    (await nearest.array()).forEach((places, i) =>
      friends.set(
        walkers[first + i],
        places.flatMap((place) => walkers[place] ?? []),
      ),
    );
    nearest.dispose();
  }
  all.dispose();
  return fromRows(users, (user) => friends.get(user) ?? []);
}

export const cune = defineModel({
  name: 'cune',
  label: 'CUNE',
  summary: 'Matrix factorisation that pulls users towards friends inferred from shared items. It ignores the links.',
  colour: '#BBAA55',
  tasks: FOR_RATING,
  reference: {
    source: 'Zhang et al., SDM 2017, the CUNE-MF variant.',
    formula: `s = p_u · q_i
social term = social · Σ_u Σ_v ‖p_u − p_v‖²      v: the k nearest users in an embedding of walks over shared items`,
    choices: [
      CENTRED_CHOICE,
      PRIOR_CHOICE,
      WALK_CHOICE,
      'The search for the nearest users is exact, so its time grows with the square of the users.',
    ],
  },
  settings: factorSettings.extend({
    social: socialWeight(0.01),
    k: whole(50, [1, 1000], 'Inferred friends of each user'),
  }),
  defaults: {
    dim: 10,
    negatives: 1,
    epochs: 100,
    patience: 5,
    ranking: { dim: 64, l2: 0.007, social: 0.0025, lr: 0.01, k: 20 },
    rating: { l2: 0.015, prior: 12, lr: 0.007 },
  },
  async create(context, settings) {
    const { view, derive } = context;
    const inputs = [view.history.offsets, view.history.columns, settings.k];
    const friends = await derive('semantic friends', inputs, () => semanticFriends(view, settings.k));
    const factors = new Factors(context, settings, 'centred');
    const pull = closeness(factors.p, friends, settings.social);
    return networkModel(context, settings, (pass) => factors.equations(() => pull(pass)));
  },
});
