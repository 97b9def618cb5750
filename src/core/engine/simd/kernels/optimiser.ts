import { fma, put, rowAt } from './lanes';

/** Updates `weights` and both moments in place, at the distinct rows that `index` names. */
export function adam(
  from: usize,
  to: usize,
  weights: usize,
  means: usize,
  squares: usize,
  gradient: usize,
  index: usize,
  width: usize,
  rate: f32,
  beta1: f32,
  beta2: f32,
  epsilon: f32,
): void {
  const bytes = width << 2;
  for (let row = from; row < to; row++) {
    const start = rowAt(0, index, row, bytes);
    for (let j: usize = 0; j < bytes; j += 16) {
      const place = start + j;
      const g = v128.load(gradient + row * bytes + j);
      const mean = fma(f32x4.splat(beta1), v128.load(means + place), f32x4.mul(f32x4.splat(1 - beta1), g));
      const g2 = f32x4.mul(g, g);
      const square = fma(f32x4.splat(beta2), v128.load(squares + place), f32x4.mul(f32x4.splat(1 - beta2), g2));
      const step = f32x4.div(mean, f32x4.add(f32x4.sqrt(square), f32x4.splat(epsilon)));
      put(means + place, mean, bytes - j);
      put(squares + place, square, bytes - j);
      put(weights + place, fma(f32x4.splat(-rate), step, v128.load(weights + place)), bytes - j);
    }
  }
}
