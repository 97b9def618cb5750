import { put, setScaled } from './lanes';

export function add(from: usize, to: usize, y: usize, a: usize, b: usize): void {
  for (let j = from << 2, end = to << 2; j < end; j += 16) {
    put(y + j, f32x4.add(v128.load(a + j), v128.load(b + j)), end - j);
  }
}

export function scale(from: usize, to: usize, y: usize, x: usize, factor: usize): void {
  setScaled(y + (from << 2), x + (from << 2), load<f32>(factor), (to - from) << 2);
}

/** `scramble` of core/random.ts, four at a time. */
export function scramble(value: v128): v128 {
  let x = i32x4.mul(v128.xor(value, i32x4.shr_u(value, 16)), i32x4.splat(0x7feb352d));
  x = i32x4.mul(v128.xor(x, i32x4.shr_u(x, 15)), i32x4.splat(0x846ca68b));
  return v128.xor(x, i32x4.shr_u(x, 16));
}

/** The mask is a function of position and seed, so the gradient redraws it instead of storing it. */
export function dropout(from: usize, to: usize, y: usize, x: usize, threshold: u32, factor: f32, seed: u32): void {
  let counter = i32x4.add(i32x4.splat(seed + u32(from)), i32x4(0, 1, 2, 3));
  for (let j = from << 2, end = to << 2; j < end; j += 16) {
    const kept = i32x4.ge_u(inline.always(scramble(counter)), i32x4.splat(threshold));
    put(y + j, v128.and(kept, f32x4.mul(v128.load(x + j), f32x4.splat(factor))), end - j);
    counter = i32x4.add(counter, i32x4.splat(4));
  }
}

export function copy(from: usize, to: usize, y: usize, x: usize): void {
  memory.copy(y + (from << 2), x + (from << 2), (to - from) << 2);
}
