// Products of sparse matrices, a row at a time, so that no dense result is ever held.
import { scramble } from '../random';
import { fromRows, rowCount, type Sparse } from './sparse';

export interface ProductRow {
  /** The columns that the row reaches, and by column the number of paths and the sum of b's weights on them. */
  columns: Int32Array;
  counts: Int32Array;
  sums: Float32Array;
}

/** Paths through a node with more neighbours than this say little about who is alike, and their number is quadratic. */
export const HUB = 10_000;

/** Gives row after row of a·b, without b's rows of more than `longest` entries. Each is valid until the next is asked for. */
export function productRows(a: Sparse, b: Sparse, width: number, longest = Infinity): (row: number) => ProductRow {
  const [counts, sums, reached] = [new Int32Array(width), new Float32Array(width), new Int32Array(width)];
  const { offsets, columns, weights } = b;
  let size = 0;
  return (row) => {
    for (; size > 0; size--) sums[reached[size - 1]] = counts[reached[size - 1]] = 0;
    let count = 0;
    for (let step = a.offsets[row]; step < a.offsets[row + 1]; step++) {
      const [first, end] = [offsets[a.columns[step]], offsets[a.columns[step] + 1]];
      if (end - first > longest) continue;
      for (let entry = first; entry < end; entry++) {
        if (counts[columns[entry]]++ === 0) reached[count++] = columns[entry];
        if (weights) sums[columns[entry]] += weights[entry];
      }
    }
    return { columns: reached.subarray(0, (size = count)), counts, sums };
  };
}

/** Of `columns`, the `most` with the highest positive values, strongest first. Ties go by a hash, not by id. */
export function strongest(
  columns: Int32Array,
  valueOf: (column: number) => number,
  most: number,
  salt: number,
): { column: number; value: number }[] {
  let kept: { column: number; value: number; draw: number }[] = [];
  let [least, leastDraw] = [0, 0];
  const cut = (): void => {
    kept = kept.sort((x, y) => y.value - x.value || x.draw - y.draw).slice(0, most);
    if (kept.length === most) [least, leastDraw] = [kept[most - 1].value, kept[most - 1].draw];
  };
  const base = scramble(salt);
  for (let i = 0; i < columns.length; i++) {
    const value = valueOf(columns[i]);
    if (value < least) continue;
    const draw = scramble(base + columns[i]) >>> 2;
    if (value === least && draw >= leastDraw) continue;
    if (kept.push({ column: columns[i], value, draw }) === 2 * most) cut();
  }
  cut();
  return kept;
}

/** A weighted matrix from each row's entries. */
export function fromWeightedRows(
  count: number,
  rowAt: (row: number) => { column: number; value: number }[],
): Required<Sparse> {
  const weights: number[] = [];
  const matrix = fromRows(count, (row) => {
    const entries = rowAt(row);
    for (const { value } of entries) weights.push(value);
    return entries.map(({ column }) => column);
  });
  return { ...matrix, weights: Float32Array.from(weights) };
}

/** For each row of a, the `most` others that are most alike, by a function of how many columns they share. */
export function mostAlike(
  a: Sparse,
  transposed: Sparse,
  most: number,
  likeness: (row: number, other: number, shared: number) => number,
): Required<Sparse> {
  const product = productRows(a, transposed, rowCount(a), HUB);
  return fromWeightedRows(rowCount(a), (row) => {
    const { columns, counts } = product(row);
    return strongest(columns, (other) => (other === row ? 0 : likeness(row, other, counts[other])), most, row);
  });
}
