import { gemm } from './gemm';
import { at, within } from './lanes';

/** Rows of B that are transposed and multiplied together. `crossDot` in fused/ranking.ts sizes the scratch by it. */
const PANEL: usize = 32;

/** C = A·Bᵀ. A range is of B's rows, and has a panel of scratch. */
export function crossDot(
  from: usize,
  to: usize,
  c: usize,
  scratch: usize,
  grain: usize,
  a: usize,
  aRows: usize,
  b: usize,
  bRows: usize,
  inner: usize,
): void {
  const panel = scratch + (((from / grain) * PANEL * inner) << 2);
  for (let first = from; first < to; first += PANEL) {
    const width = min(PANEL, to - first);
    for (let row: usize = 0; row < width; row++) {
      const source = b + (((first + row) * inner) << 2);
      for (let k: usize = 0; k < inner; k++) store<f32>(panel + ((k * width + row) << 2), load<f32>(source + (k << 2)));
    }
    gemm(c + (first << 2), a, panel, aRows, inner, width, inner << 2, 4, bRows << 2, false);
  }
}

function sumLanes(x: v128): i32 {
  return i32x4.extract_lane(x, 0) + i32x4.extract_lane(x, 1) + i32x4.extract_lane(x, 2) + i32x4.extract_lane(x, 3);
}

/** A range is of the rows of `scores`. */
export function countRivals(
  from: usize,
  to: usize,
  counts: usize,
  scores: usize,
  width: usize,
  offsets: usize,
  columns: usize,
  excludedOffsets: usize,
  excluded: usize,
): void {
  const bytes = width << 2;
  for (let row = from; row < to; row++) {
    const line = scores + row * bytes;
    for (let entry = at(offsets, row); entry < at(offsets, row + 1); entry++) {
      const own = load<f32>(line + (at(columns, entry) << 2));
      let aboves = i32x4.splat(0);
      let ties = aboves;
      for (let j: usize = 0; j < bytes; j += 16) {
        const rivals = v128.load(line + j);
        const ones = within(i32x4.splat(1), bytes - j);
        aboves = i32x4.add(aboves, v128.andnot(ones, f32x4.le(rivals, f32x4.splat(own))));
        ties = i32x4.add(ties, v128.and(ones, f32x4.eq(rivals, f32x4.splat(own))));
      }
      let above = sumLanes(aboves);
      let tied = sumLanes(ties);
      for (let other = at(excludedOffsets, row); other < at(excludedOffsets, row + 1); other++) {
        const rival = load<f32>(line + (at(excluded, other) << 2));
        above -= i32(!(rival <= own));
        tied -= i32(rival == own);
      }
      store<f32>(counts + (entry << 3), f32(above));
      store<f32>(counts + (entry << 3), f32(tied), 4);
    }
  }
}

function contains(sorted: usize, low: usize, high: usize, value: usize): bool {
  while (low < high) {
    const middle = (low + high) >> 1;
    if (at(sorted, middle) == value) return true;
    if (at(sorted, middle) < value) low = middle + 1;
    else high = middle;
  }
  return false;
}

/** Keeps each row's best in order by insertion, which soon becomes rare. */
export function topK(
  from: usize,
  to: usize,
  bestColumns: usize,
  bestScores: usize,
  k: usize,
  scores: usize,
  width: usize,
  excludedOffsets: usize,
  excluded: usize,
): void {
  for (let row = from; row < to; row++) {
    const line = scores + ((row * width) << 2);
    const columns = bestColumns + ((row * k) << 2);
    const best = bestScores + ((row * k) << 2);
    for (let j: usize = 0; j < k << 2; j += 4) {
      store<f32>(best + j, -Infinity);
      store<f32>(columns + j, -1);
    }
    let least: f32 = -Infinity;
    for (let column: usize = 0; column < width; column++) {
      if (!(column & 3) && !v128.any_true(f32x4.gt(v128.load(line + (column << 2)), f32x4.splat(least)))) {
        column += 3;
        continue;
      }
      const score = load<f32>(line + (column << 2));
      if (!(score > least) || contains(excluded, at(excludedOffsets, row), at(excludedOffsets, row + 1), column))
        continue;
      let j = (k - 1) << 2;
      for (; j && load<f32>(best + j - 4) < score; j -= 4) {
        store<f32>(best + j, load<f32>(best + j - 4));
        store<f32>(columns + j, load<f32>(columns + j - 4));
      }
      store<f32>(best + j, score);
      store<f32>(columns + j, f32(column));
      least = load<f32>(best + ((k - 1) << 2));
    }
  }
}
