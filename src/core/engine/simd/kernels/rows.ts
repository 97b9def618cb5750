import { softmaxRow } from './functions';
import { addScaled, at, clear, dot, fma, put, rowAt } from './lanes';

function weightAt(weights: usize, entry: usize): f32 {
  return weights ? load<f32>(weights + (entry << 2)) : 1;
}

/** target = Σ weights[e] · x[columns[e]] over the entries `first`..`end`. */
export function sumEntries(
  target: usize,
  x: usize,
  bytes: usize,
  first: usize,
  end: usize,
  columns: usize,
  weights: usize,
): void {
  let j: usize = 0;
  // Sixteen sums at a time stay in registers.
  for (; j + 64 <= bytes; j += 64) {
    let a = f32x4.splat(0);
    let b = a;
    let c = a;
    let d = a;
    for (let entry = first; entry < end; entry++) {
      const source = rowAt(x, columns, entry, bytes) + j;
      const weight = f32x4.splat(weightAt(weights, entry));
      a = fma(weight, v128.load(source), a);
      b = fma(weight, v128.load(source, 16), b);
      c = fma(weight, v128.load(source, 32), c);
      d = fma(weight, v128.load(source, 48), d);
    }
    v128.store(target + j, a);
    v128.store(target + j, b, 16);
    v128.store(target + j, c, 32);
    v128.store(target + j, d, 48);
  }
  for (; j < bytes; j += 16) {
    let sum = f32x4.splat(0);
    for (let entry = first; entry < end; entry++) {
      sum = fma(f32x4.splat(weightAt(weights, entry)), v128.load(rowAt(x, columns, entry, bytes) + j), sum);
    }
    put(target + j, sum, bytes - j);
  }
}

/** y = S·x for a CSR matrix S. Without `offsets`, each row has one entry: a gather. */
export function spmm(
  from: usize,
  to: usize,
  y: usize,
  x: usize,
  width: usize,
  offsets: usize,
  columns: usize,
  weights: usize,
): void {
  const bytes = width << 2;
  for (let row = from; row < to; row++) {
    const target = y + row * bytes;
    const first = offsets ? at(offsets, row) : row;
    const end = offsets ? at(offsets, row + 1) : row + 1;
    inline.always(sumEntries(target, x, bytes, first, end, columns, weights));
  }
}

/**
 * y[targets[e]] = Σ weights[e] · x[sources[e]]. A range is of target rows and reads all entries in order, so no two
 * threads share a row and every sum has one order.
 */
export function scatterRows(
  from: usize,
  to: usize,
  y: usize,
  x: usize,
  width: usize,
  entries: usize,
  targets: usize,
  sources: usize,
  weights: usize,
): void {
  const bytes = width << 2;
  clear(y + from * bytes, (to - from) * bytes);
  for (let entry: usize = 0; entry < entries; entry++) {
    const row = targets ? at(targets, entry) : entry;
    if (row - from < to - from) {
      inline.always(addScaled(y + row * bytes, rowAt(x, sources, entry, bytes), weightAt(weights, entry), bytes));
    }
  }
}

/** y = Sᵀ·x, or y += Sᵀ·x, for a CSR matrix S of `rows` rows. A range is of y's rows, as in `scatterRows`. */
export function scatterSparse(
  from: usize,
  to: usize,
  y: usize,
  x: usize,
  width: usize,
  rows: usize,
  offsets: usize,
  columns: usize,
  weights: usize,
  accumulate: bool,
): void {
  const bytes = width << 2;
  if (!accumulate) clear(y + from * bytes, (to - from) * bytes);
  for (let row: usize = 0; row < rows; row++) {
    for (let entry = at(offsets, row), end = at(offsets, row + 1); entry < end; entry++) {
      const target = at(columns, entry);
      if (target - from < to - from) {
        inline.always(addScaled(y + target * bytes, x + row * bytes, weightAt(weights, entry), bytes));
      }
    }
  }
}

/** y = Sᵀ·S·x, where S has `rows` rows and x `count`. A range is of groups of 16 columns, so S·x never leaves the registers. */
export function roundTrip(
  from: usize,
  to: usize,
  y: usize,
  x: usize,
  count: usize,
  width: usize,
  rows: usize,
  offsets: usize,
  columns: usize,
  weights: usize,
): void {
  const bytes = width << 2;
  for (let j = from << 6; j < to << 6; j += 64) {
    const left = min(bytes - j, 64);
    for (let row: usize = 0; row < count; row++) clear(y + row * bytes + j, left);
    for (let row: usize = 0; row < rows; row++) {
      const first = at(offsets, row);
      const end = at(offsets, row + 1);
      let a = f32x4.splat(0);
      let b = a;
      let c = a;
      let d = a;
      for (let entry = first; entry < end; entry++) {
        const source = x + at(columns, entry) * bytes + j;
        const weight = f32x4.splat(weightAt(weights, entry));
        a = fma(weight, v128.load(source), a);
        b = fma(weight, v128.load(source, 16), b);
        c = fma(weight, v128.load(source, 32), c);
        d = fma(weight, v128.load(source, 48), d);
      }
      for (let entry = first; entry < end; entry++) {
        const target = y + at(columns, entry) * bytes + j;
        const weight = f32x4.splat(weightAt(weights, entry));
        put(target, fma(weight, a, v128.load(target)), left);
        if (left > 16) put(target + 16, fma(weight, b, v128.load(target, 16)), left - 16);
        if (left > 32) put(target + 32, fma(weight, c, v128.load(target, 32)), left - 32);
        if (left > 48) put(target + 48, fma(weight, d, v128.load(target, 48)), left - 48);
      }
    }
  }
}

/** One range's share of the column sums. */
export function sumRows(from: usize, to: usize, partials: usize, grain: usize, x: usize, width: usize): void {
  const bytes = width << 2;
  const target = partials + (from / grain) * bytes;
  clear(target, bytes);
  for (let row = from; row < to; row++) inline.always(addScaled(target, x + row * bytes, 1, bytes));
}

export function multiplyRows(
  from: usize,
  to: usize,
  y: usize,
  width: usize,
  a: usize,
  aIndex: usize,
  b: usize,
  bIndex: usize,
): void {
  const bytes = width << 2;
  for (let row = from; row < to; row++) {
    const target = y + row * bytes;
    const left = rowAt(a, aIndex, row, bytes);
    const right = rowAt(b, bIndex, row, bytes);
    for (let j: usize = 0; j < bytes; j += 16) {
      put(target + j, f32x4.mul(v128.load(left + j), v128.load(right + j)), bytes - j);
    }
  }
}

export function dotRows(
  from: usize,
  to: usize,
  y: usize,
  width: usize,
  a: usize,
  aIndex: usize,
  b: usize,
  bIndex: usize,
): void {
  const bytes = width << 2;
  for (let row = from; row < to; row++) {
    store<f32>(y + (row << 2), dot(rowAt(a, aIndex, row, bytes), rowAt(b, bIndex, row, bytes), bytes));
  }
}

export function transpose(from: usize, to: usize, y: usize, x: usize, rows: usize, width: usize): void {
  for (let column = from; column < to; column++) {
    for (let row: usize = 0; row < rows; row++) {
      store<f32>(y + ((column * rows + row) << 2), load<f32>(x + ((row * width + column) << 2)));
    }
  }
}

export function softmax(from: usize, to: usize, y: usize, x: usize, width: usize): void {
  const bytes = width << 2;
  for (let row = from; row < to; row++) softmaxRow(y + row * bytes, x + row * bytes, bytes);
}

export function softmaxGradient(from: usize, to: usize, dx: usize, dy: usize, y: usize, width: usize): void {
  const bytes = width << 2;
  for (let row = from * bytes; row < to * bytes; row += bytes) {
    const mean = f32x4.splat(dot(dy + row, y + row, bytes));
    for (let j: usize = 0; j < bytes; j += 16) {
      put(dx + row + j, f32x4.mul(v128.load(y + row + j), f32x4.sub(v128.load(dy + row + j), mean)), bytes - j);
    }
  }
}
