// μ + b_u + b_i by ridge regression: the `bias` model, and the level from which other models predict ratings.
import { floats, mean, positionsWhere, select, selectFloats, tally } from '../../arrays';
import type { TrainingView } from '../../data/split';
import { entryRows, type Sparse } from '../../graph/sparse';
import { scramble } from '../../random';
import type { ModelContext } from '../contract';

export interface Penalties {
  userL2: number;
  itemL2: number;
}

export interface Biases extends Penalties {
  level: number;
  ofUser: Float32Array;
  ofItem: Float32Array;
}

export interface Offset {
  /** For each training row, with its own rating left out of its two biases. */
  ofRows: Float32Array;
  /** Adds each pair's offset to its score, in place. */
  addTo(scores: Float32Array, users: Int32Array, candidates: Sparse): Float32Array;
}

const ROUNDS = 15;
const PENALTIES = [1, 2, 3, 5, 7, 10, 15, 25, 50];
/** One training row in this many is set aside to choose the penalties. */
const ASIDE = 5;

interface Ratings {
  user: Int32Array;
  item: Int32Array;
  rating: Float32Array;
}

const ratingsOf = ({ history, ratings }: TrainingView): Ratings => ({
  user: entryRows(history.offsets),
  item: history.columns,
  rating: ratings!,
});

/** The users or the items of some ratings: each row's id, and by id its rows and their sum less the level. */
interface Side {
  ids: Int32Array;
  counts: Int32Array;
  totals: Float64Array;
  sums: Float64Array;
}

/** Each id's ridge mean of its ratings, less the other side's biases. */
function update(
  biases: Float32Array,
  { ids, counts, totals, sums }: Side,
  l2: number,
  others: Int32Array,
  theirs: Float32Array,
): void {
  sums.set(totals);
  for (let row = 0; row < ids.length; row++) sums[ids[row]] -= theirs[others[row]];
  for (let id = 0; id < biases.length; id++) biases[id] = sums[id] / (l2 + counts[id]);
}

/** Fits the biases of some ratings, under any penalties. */
function solverOf({ users, items }: TrainingView, { user, item, rating }: Ratings): (penalties: Penalties) => Biases {
  const level = mean(rating);
  const sideOf = (ids: Int32Array, count: number): Side => {
    const totals = new Float64Array(count);
    for (let row = 0; row < ids.length; row++) totals[ids[row]] += rating[row] - level;
    return { ids, counts: tally(ids, count), totals, sums: new Float64Array(count) };
  };
  const [byUser, byItem] = [sideOf(user, users), sideOf(item, items)];
  return ({ userL2, itemL2 }) => {
    const [ofUser, ofItem] = [new Float32Array(users), new Float32Array(items)];
    for (let round = 0; round < ROUNDS; round++) {
      update(ofItem, byItem, itemL2, user, ofUser);
      update(ofUser, byUser, userL2, item, ofItem);
    }
    return { userL2, itemL2, level, ofUser, ofItem };
  };
}

/** Fills in the penalties that are zero. It holds out training rows, so that validation rows shape no weight. */
function choosePenalties(view: TrainingView, given: Penalties): Penalties {
  if (given.userL2 && given.itemL2) return given;
  const all = ratingsOf(view);
  const [kept, aside] = [false, true].map((isAside): Ratings => {
    const rows = positionsWhere(all.user.length, (row) => (row > 0 && scramble(row) % ASIDE === 0) === isAside);
    return { user: select(all.user, rows), item: select(all.item, rows), rating: selectFloats(all.rating, rows) };
  });
  const solve = solverOf(view, kept);
  const errorOf = (penalties: Penalties): number => {
    const { level, ofUser, ofItem } = solve(penalties);
    return aside.rating.reduce(
      (error, rating, i) => error + (rating - level - ofUser[aside.user[i]] - ofItem[aside.item[i]]) ** 2,
      0,
    );
  };
  let best = { userL2: given.userL2 || 5, itemL2: given.itemL2 || 5 };
  let least = errorOf(best);
  // The error has one dip, so a walk downhill finds it.
  for (const key of (['itemL2', 'userL2'] as const).filter((name) => !given[name])) {
    const start = PENALTIES.indexOf(best[key]);
    for (const step of [1, -1]) {
      if (best[key] !== PENALTIES[start]) break;
      for (let place = start + step, error; place in PENALTIES; place += step) {
        const tried = { ...best, [key]: PENALTIES[place] };
        if ((error = errorOf(tried)) >= least) break;
        [best, least] = [tried, error];
      }
    }
  }
  return best;
}

export const solveBiases = (view: TrainingView, penalties: Penalties): Biases =>
  solverOf(view, ratingsOf(view))(penalties);

export function fitBiases(
  { view, derive }: ModelContext,
  given: Penalties = { userL2: 0, itemL2: 0 },
): Promise<Biases> {
  const inputs = [view.history.offsets, view.history.columns, view.ratings!, view.items, given.userL2, given.itemL2];
  return derive('biases', inputs, () => solveBiases(view, choosePenalties(view, given)));
}

export function offsetOf(view: TrainingView, { level, ofUser, ofItem, userL2, itemL2 }: Biases): Offset {
  const { user, item, rating } = ratingsOf(view);
  const activity = tally(user, view.users);
  return {
    ofRows: floats(user.length, (row) => {
      const fitted = level + ofUser[user[row]] + ofItem[item[row]];
      // Taking a row out of a ridge mean moves it by the row's residual over the weight that remains.
      const leverage = 1 / (userL2 + activity[user[row]] - 1) + 1 / (itemL2 + view.raters[item[row]] - 1);
      return fitted - (rating[row] - fitted) * leverage;
    }),
    addTo(scores, users, { offsets, columns }) {
      for (let row = 0; row < users.length; row++) {
        for (let pair = offsets[row]; pair < offsets[row + 1]; pair++)
          scores[pair] += level + ofUser[users[row]] + ofItem[columns[pair]];
      }
      return scores;
    },
  };
}

export async function biasOffset(context: ModelContext): Promise<Offset> {
  return offsetOf(context.view, await fitBiases(context));
}
