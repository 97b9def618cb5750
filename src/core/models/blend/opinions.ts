// Ratings as Blend reads them: in units of their spread, and apart from the two biases.
import { extent, floats, mean } from '../../arrays';
import type { TrainingView } from '../../data/split';
import { entryRows } from '../../graph/sparse';
import { solveBiases, type Biases } from '../shared/offsets';

export interface Opinions {
  level: number;
  /** One unit, in rating points. */
  unit: number;
  least: number;
  most: number;
  userL2: number;
  ofUser: Float32Array;
  ofItem: Float32Array;
  /** By training row: the rating without the level and the item's bias, and also without the user's. */
  leanings: Float32Array;
  residuals: Float32Array;
}

/** Of `view`, which is `whole` or a part of it, on the scale and with the penalties of `whole`. */
export function opinionsOf(view: TrainingView, whole: TrainingView, fitted: Biases): Opinions {
  const biases = view === whole ? fitted : solveBiases(view, fitted);
  const { level, userL2 } = biases;
  const unit = Math.sqrt(mean(whole.ratings!.map((rating) => (rating - fitted.level) ** 2))) || 1;
  const [ofUser, ofItem] = [biases.ofUser, biases.ofItem].map((side) => side.map((bias) => bias / unit));
  const [{ offsets, columns }, [least, most]] = [view.history, extent(whole.ratings!)];
  const users = entryRows(offsets);
  const leanings = floats(users.length, (row) => (view.ratings![row] - level) / unit - ofItem[columns[row]]);
  const residuals = floats(users.length, (row) => leanings[row] - ofUser[users[row]]);
  return { level, unit, least, most, userL2, ofUser, ofItem, leanings, residuals };
}
