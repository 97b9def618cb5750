import { scramble } from './elementwise';
import { softmaxRow } from './functions';
import { addScaled, at, clear, dot, fma, total, within } from './lanes';
import { sumEntries } from './rows';

/** A range is of segments. */
export function softmaxWithin(from: usize, to: usize, y: usize, x: usize, offsets: usize): void {
  for (let segment = from; segment < to; segment++) {
    const first = at(offsets, segment) << 2;
    const bytes = (at(offsets, segment + 1) << 2) - first;
    if (bytes) softmaxRow(y + first, x + first, bytes);
  }
}

export function softmaxWithinGradient(from: usize, to: usize, dx: usize, dy: usize, y: usize, offsets: usize): void {
  for (let segment = from; segment < to; segment++) {
    const first = at(offsets, segment) << 2;
    const end = at(offsets, segment + 1) << 2;
    const mean = dot(dy + first, y + first, end - first);
    for (let j = first; j < end; j += 4) store<f32>(dx + j, load<f32>(y + j) * (load<f32>(dy + j) - mean));
  }
}

function squaredDistance(a: usize, b: usize, bytes: usize): f32 {
  let sum = f32x4.splat(0);
  let j: usize = 0;
  for (; j + 32 <= bytes; j += 32) {
    const left = f32x4.sub(v128.load(a + j), v128.load(b + j));
    const right = f32x4.sub(v128.load(a + j, 16), v128.load(b + j, 16));
    sum = fma(right, right, fma(left, left, sum));
  }
  for (; j < bytes; j += 16) {
    const difference = within(f32x4.sub(v128.load(a + j), v128.load(b + j)), bytes - j);
    sum = fma(difference, difference, sum);
  }
  return total(sum);
}

/** For each of four keys, how many of `keys` exceed it. */
function countAbove(keys: usize, count: usize, four: v128): v128 {
  let above = i32x4.splat(0);
  for (let j: usize = 0; j < count << 2; j += 4) above = i32x4.sub(above, f32x4.gt(v128.load32_splat(keys + j), four));
  return above;
}

/** A range is of queries. Each has a row of `weights` and one of scratch `keys`, `longest` wide: a multiple of four. */
export function poolNearest(
  from: usize,
  to: usize,
  y: usize,
  weights: usize,
  keys: usize,
  longest: usize,
  queries: usize,
  values: usize,
  width: usize,
  logits: usize,
  offsets: usize,
  columns: usize,
  segmentOf: usize,
  quotas: usize,
  squared: bool,
  noise: usize,
  seed: u32,
): void {
  const bytes = width << 2;
  for (let row = from; row < to; row++) {
    const segment = at(segmentOf, row);
    const first = at(offsets, segment);
    const members = at(offsets, segment + 1) - first;
    const quota = at(quotas, segment);
    const weight = weights + ((row * longest) << 2);
    const key = keys + ((row * longest) << 2);
    if (!members) {
      clear(y + row * bytes, bytes);
      continue;
    }

    if (quota < members) {
      for (let i: usize = 0; i < members; i++) {
        const value = values + at(columns, first + i) * bytes;
        const distance = inline.always(squaredDistance(queries + row * bytes, value, bytes));
        let luck: f32 = 0;
        if (noise) {
          const draw = i32x4.extract_lane(inline.always(scramble(i32x4.splat(seed + u32(row * 1024 + i)))), 0) >>> 22;
          luck = load<f32>(noise + (draw << 2));
        }
        store<f32>(key + (i << 2), luck - (squared ? distance : sqrt(distance)));
      }
    }
    for (let j: usize = 0; j < members << 2; j += 16) {
      const above = quota < members ? inline.always(countAbove(key, members, v128.load(key + j))) : i32x4.splat(0);
      const isKept = i32x4.lt_s(above, i32x4.splat(i32(quota)));
      v128.store(weight + j, v128.bitselect(v128.load(logits + (first << 2) + j), f32x4.splat(-1e30), isKept));
    }
    softmaxRow(weight, weight, members << 2);
    // What `exp` leaves of a member that was not kept becomes zero.
    for (let j: usize = 0; j < members << 2; j += 16) {
      const shares = v128.load(weight + j);
      v128.store(weight + j, v128.andnot(shares, f32x4.lt(shares, f32x4.splat(1e-16))));
    }
    inline.always(sumEntries(y + row * bytes, values, bytes, 0, members, columns + (first << 2), weight));
  }
}

/** A range is of the rows of `values`, and owns the entries that name them. Each reads all queries in order. */
export function poolNearestGradient(
  from: usize,
  to: usize,
  dValues: usize,
  dLogits: usize,
  dy: usize,
  means: usize,
  count: usize,
  weights: usize,
  longest: usize,
  values: usize,
  width: usize,
  entries: usize,
  offsets: usize,
  columns: usize,
  segmentOf: usize,
): void {
  const bytes = width << 2;
  clear(dValues + from * bytes, (to - from) * bytes);
  for (let entry: usize = 0; entry < entries; entry++) {
    if (at(columns, entry) - from < to - from) store<f32>(dLogits + (entry << 2), 0);
  }
  for (let row: usize = 0; row < count; row++) {
    const end = at(offsets, at(segmentOf, row) + 1);
    const gradient = dy + row * bytes;
    let weight = weights + ((row * longest) << 2);
    for (let entry = at(offsets, at(segmentOf, row)); entry < end; entry++, weight += 4) {
      const column = at(columns, entry);
      const share = load<f32>(weight);
      if (share == 0 || column - from >= to - from) continue;
      inline.always(addScaled(dValues + column * bytes, gradient, share, bytes));
      const slope = inline.always(dot(gradient, values + column * bytes, bytes)) - load<f32>(means + (row << 2));
      store<f32>(dLogits + (entry << 2), load<f32>(dLogits + (entry << 2)) + share * slope);
    }
  }
}
