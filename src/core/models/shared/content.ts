import { extent, floats, ints, mean, tally } from '../../arrays';
import type { TrainingView } from '../../data/split';
import { fromRows, rowOf, type Sparse } from '../../graph/sparse';

/** A token of fewer items than this would be an id embedding under another name. */
const LEAST_ITEMS = 5;
const MOST_LEVELS = 10;

/** Each item's `most` most often given tokens. */
export function commonTokens({ content, tokens, items }: TrainingView, most: number): Sparse {
  const itemsWith = tally(content.columns, tokens);
  return fromRows(items, (item) =>
    rowOf(content, item)
      .filter((token) => itemsWith[token] >= LEAST_ITEMS)
      .subarray(0, most),
  );
}

/** The rating levels, and each training row's. Implicit data has one, and a fine scale is cut into equal bands. */
export function ratingLevels({ ratings, history }: TrainingView): { values: Float32Array; ofRow: Int32Array } {
  if (!ratings) return { values: Float32Array.of(1), ofRow: new Int32Array(history.columns.length) };
  const [least, most] = extent(ratings);
  const band = (rating: number): number =>
    Math.min(Math.floor((MOST_LEVELS * (rating - least)) / (most - least)), MOST_LEVELS - 1);
  const keys = new Set(ratings).size > MOST_LEVELS ? ratings.map(band) : ratings;
  const distinct = [...new Set(keys)].sort((a, b) => a - b);
  const ofRow = ints(keys.length, (row) => distinct.indexOf(keys[row]));
  return { values: floats(distinct.length, (level) => mean(ratings.filter((_, row) => ofRow[row] === level))), ofRow };
}
