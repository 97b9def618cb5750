import { fma, put, setScaled, total, within } from './lanes';

export function relu(x: v128): v128 {
  return f32x4.pmax(x, f32x4.splat(0));
}

/** e^x as 2^n · e^r with |r| ≤ ln(2)/2. The clamp keeps results, and products of two, clear of slow denormals. */
export function exp(input: v128): v128 {
  const x = f32x4.pmin(f32x4.pmax(input, f32x4.splat(-40)), f32x4.splat(40));
  // Adding 1.5 · 2^23 rounds to a whole number and leaves it in the low bits; the extra 127 is the exponent's bias.
  const shifter = f32x4.splat(12583039);
  const shifted = fma(x, f32x4.splat(1.442695), shifter);
  const r = fma(f32x4.sub(shifted, shifter), f32x4.splat(-0.6931472), x);
  let series = fma(r, f32x4.splat(1.0 / 120), f32x4.splat(1.0 / 24));
  series = fma(r, series, f32x4.splat(1.0 / 6));
  series = fma(r, series, f32x4.splat(0.5));
  series = fma(r, series, f32x4.splat(1));
  series = fma(r, series, f32x4.splat(1));
  return f32x4.mul(series, i32x4.shl(shifted, 23));
}

export function sigmoid(x: v128): v128 {
  const one = f32x4.splat(1);
  return f32x4.div(one, f32x4.add(one, inline.always(exp(f32x4.neg(x)))));
}

export function tanh(x: v128): v128 {
  return fma(inline.always(sigmoid(f32x4.add(x, x))), f32x4.splat(2), f32x4.splat(-1));
}

/** The slope of the sigmoid where its value is y. */
export function sigmoidSlope(y: v128): v128 {
  return f32x4.mul(y, f32x4.sub(f32x4.splat(1), y));
}

/** The slope of tanh where its value is y. */
export function tanhSlope(y: v128): v128 {
  return f32x4.sub(f32x4.splat(1), f32x4.mul(y, y));
}

/** `gradient` where y is positive, else zero. */
export function throughRelu(gradient: v128, y: v128): v128 {
  return v128.and(gradient, f32x4.gt(y, f32x4.splat(0)));
}

function largest(row: usize, bytes: usize): v128 {
  let most = v128.load32_splat(row);
  let j: usize = 0;
  for (; j + 16 <= bytes; j += 16) most = f32x4.pmax(most, v128.load(row + j));
  for (; j < bytes; j += 4) most = f32x4.pmax(most, v128.load32_splat(row + j));
  most = f32x4.pmax(most, v128.shuffle<f32>(most, most, 2, 3, 0, 1));
  return f32x4.pmax(most, v128.shuffle<f32>(most, most, 1, 0, 3, 2));
}

export function softmaxRow(target: usize, source: usize, bytes: usize): void {
  const most = largest(source, bytes);
  let sum = f32x4.splat(0);
  for (let j: usize = 0; j < bytes; j += 16) {
    const weight = inline.always(exp(f32x4.sub(v128.load(source + j), most)));
    put(target + j, weight, bytes - j);
    sum = f32x4.add(sum, within(weight, bytes - j));
  }
  setScaled(target, target, 1 / total(sum), bytes);
}
