// Rows need not be a multiple of four floats: loads may run past a row's end (the heap pads its blocks), and `put`
// and `within` drop the surplus lanes. `left` is the number of bytes that remain in the row.

export function put(address: usize, value: v128, left: usize): void {
  if (left >= 16) v128.store(address, value);
  else putTail(address, value, left);
}

function putTail(address: usize, value: v128, left: usize): void {
  v128.store32_lane(address, value, 0);
  if (left > 4) v128.store32_lane(address, value, 1, 4);
  if (left > 8) v128.store32_lane(address, value, 2, 8);
}

export function within(value: v128, left: usize): v128 {
  if (left >= 16) return value;
  return v128.and(value, i32x4.lt_s(i32x4(0, 4, 8, 12), i32x4.splat(i32(left))));
}

export function at(address: usize, position: usize): usize {
  return load<u32>(address + (position << 2));
}

/** The address of row `index[row]`, or of `row` itself where there is no index. */
export function rowAt(base: usize, index: usize, row: usize, bytes: usize): usize {
  return base + (index ? at(index, row) : row) * bytes;
}

export function fma(a: v128, b: v128, c: v128): v128 {
  return f32x4.relaxed_madd(a, b, c);
}

export function total(value: v128): f32 {
  const pairs = f32x4.add(value, v128.shuffle<f32>(value, value, 2, 3, 0, 1));
  return f32x4.extract_lane(pairs, 0) + f32x4.extract_lane(pairs, 1);
}

export function dot(a: usize, b: usize, bytes: usize): f32 {
  let sum = f32x4.splat(0);
  let j: usize = 0;
  for (; j + 16 <= bytes; j += 16) sum = fma(v128.load(a + j), v128.load(b + j), sum);
  if (j < bytes) sum = f32x4.add(sum, within(f32x4.mul(v128.load(a + j), v128.load(b + j)), bytes - j));
  return total(sum);
}

export function clear(target: usize, bytes: usize): void {
  for (let j: usize = 0; j < bytes; j += 16) put(target + j, f32x4.splat(0), bytes - j);
}

/** target = factor · source */
export function setScaled(target: usize, source: usize, factor: f32, bytes: usize): void {
  const by = f32x4.splat(factor);
  for (let j: usize = 0; j < bytes; j += 16) put(target + j, f32x4.mul(by, v128.load(source + j)), bytes - j);
}

/** target += factor · source */
export function addScaled(target: usize, source: usize, factor: f32, bytes: usize): void {
  const by = f32x4.splat(factor);
  let j: usize = 0;
  for (; j + 64 <= bytes; j += 64) {
    const into = target + j;
    const from = source + j;
    v128.store(into, fma(by, v128.load(from), v128.load(into)));
    v128.store(into, fma(by, v128.load(from, 16), v128.load(into, 16)), 16);
    v128.store(into, fma(by, v128.load(from, 32), v128.load(into, 32)), 32);
    v128.store(into, fma(by, v128.load(from, 48), v128.load(into, 48)), 48);
  }
  for (; j < bytes; j += 16) {
    put(target + j, fma(by, v128.load(source + j), v128.load(target + j)), bytes - j);
  }
}
