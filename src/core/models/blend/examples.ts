// What the combiner learns from: training rows that are set aside, described by signals that never saw them.
import { floats, positionsWhere, range, select } from '../../arrays';
import type { TrainingView } from '../../data/split';
import { InputError } from '../../errors';
import { entryRows, filterEntries, hasSorted, rowLength, rowOf, type Sparse } from '../../graph/sparse';
import { Random } from '../../random';
import type { ModelContext } from '../contract';
import type { Features, Question } from './features';
import { readerOf } from './reader';

/** One user's rows that were set aside, followed in ranking by some negatives. */
export interface Example {
  features: Float32Array;
  positives: number;
  /** In rating, what the score should be. In ranking, minus the log of each item's chance of being drawn. */
  values: Float32Array;
}

/** A fold sets aside one row in this many. */
const SLICES = 10;
/** So that a hub does not outweigh everyone else. */
const MOST_POSITIVES = { ranking: 16, rating: 200 };

/**
 * Each row's fold. Rows are set aside as the split holds rows out, so that the combiner learns the task that it is tested
 * on: at random, or the latest first.
 */
export function foldsOf({ history, times, heldOut }: TrainingView, seed: number): Int32Array {
  const [rows, random] = [history.columns.length, new Random(seed, 'folds')];
  if (heldOut === 'last of each user') {
    return entryRows(history.offsets).map((user, row) =>
      row === history.offsets[user] ? SLICES : history.offsets[user + 1] - 1 - row,
    );
  }
  const order = random.shuffle(range(rows));
  if (heldOut === 'latest') order.sort((a, b) => times![b] - times![a]);
  const folds = new Int32Array(rows);
  order.forEach((row, place) => (folds[row] = Math.floor((place * SLICES) / rows)));
  return folds;
}

/** Half of the draws are by popularity, since a rare item is seldom a rival. */
function negativesOf(
  { history, raters, items }: TrainingView,
  known: Sparse,
  count: number,
  random: Random,
): { surprise(item: number): number; draw(user: number): number[] } {
  const rows = history.columns.length;
  return {
    surprise: (item: number): number => -Math.log((1 + (raters[item] * items) / rows) / 2),
    draw(user: number): number[] {
      const own = rowOf(known, user).toSorted();
      return Array.from({ length: count }, () =>
        random.below(2) ? random.below(items) : history.columns[random.below(rows)],
      ).filter((item) => !hasSorted(own, item));
    },
  };
}

export async function examplesOf(
  { view, task, seed }: ModelContext,
  { folds, examples: most, negatives: count }: Record<'folds' | 'examples' | 'negatives', number>,
  featuresOn: (view: TrainingView) => Promise<Features>,
): Promise<Example[]> {
  const [foldOf, random] = [foldsOf(view, seed), new Random(seed, 'examples')];
  const allRows: Sparse = { ...view.history, columns: range(foldOf.length) };
  const examples: Example[] = [];
  for (let fold = 0, size = 0; fold < folds && size < most; fold++) {
    const aside = filterEntries(allRows, (row) => foldOf[row] === fold);
    // Later rows would tell of the future, which no test row can know.
    const rest = view.narrowed((row) => (view.heldOut === 'random' ? foldOf[row] !== fold : foldOf[row] > fold));
    if (aside.columns.length === 0 || rest.history.columns.length === 0) continue;
    const signals = await featuresOn(rest);
    const negatives = negativesOf(rest, view.history, count, random);
    const asked: (Question & Omit<Example, 'features'>)[] = [];
    for (const user of random.shuffle(positionsWhere(view.users, (each) => rowLength(aside, each) > 0))) {
      const rows = random.shuffle(rowOf(aside, user)).subarray(0, MOST_POSITIVES[task]);
      const items = Int32Array.of(
        ...select(view.history.columns, rows),
        ...(task === 'ranking' ? negatives.draw(user) : []),
      );
      const values =
        task === 'ranking'
          ? floats(items.length, (i) => negatives.surprise(items[i]))
          : signals.baseOf({ user, items }).map((base, i) => (view.ratings![rows[i]] - base) / signals.unit);
      asked.push({ user, items, positives: rows.length, values });
      if ((size += items.length) >= most) break;
    }
    const reader = readerOf(signals);
    const features = await reader.read(asked).finally(reader.dispose);
    let end = 0;
    for (const { positives, values } of asked)
      examples.push({
        positives,
        values,
        features: features.subarray(end, (end += values.length * signals.columns.length)),
      });
  }
  if (examples.length === 0)
    throw new InputError('Blend has too few training rows to set any aside and learn on them.');
  return examples;
}
