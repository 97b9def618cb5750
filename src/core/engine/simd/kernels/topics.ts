import { exp } from './functions';
import { addScaled, at, clear, dot, fma, put } from './lanes';

/** e^ψ(x), from ψ(x) = ψ(x + 4) − Σ 1/(x + i) and the expansion of e^ψ(y + ½) in 1/y. */
function expOfDigamma(x: v128): v128 {
  const one = f32x4.splat(1);
  let steps = f32x4.splat(0);
  for (let i: f32 = 0; i < 4; i++) steps = f32x4.add(steps, f32x4.div(one, f32x4.add(x, f32x4.splat(i))));
  const y = f32x4.add(x, f32x4.splat(3.5));
  const inverse = f32x4.div(one, y);
  const series = fma(f32x4.mul(inverse, inverse), f32x4.splat(-37.0 / 5760), f32x4.splat(1.0 / 24));
  return f32x4.mul(fma(inverse, series, y), inline.always(exp(f32x4.neg(f32x4.pmin(steps, f32x4.splat(30))))));
}

export function expDigamma(from: usize, to: usize, y: usize, x: usize): void {
  for (let j = from << 2, end = to << 2; j < end; j += 16) {
    put(y + j, inline.always(expOfDigamma(v128.load(x + j))), end - j);
  }
}

/**
 * LDA's E-step for a range of documents. Leaves γ in `gammas`, the e^ψ(γ) that led to it in `mixtures`, and each word's
 * normalising factor in `ratios`.
 */
export function inferTopics(
  from: usize,
  to: usize,
  gammas: usize,
  mixtures: usize,
  ratios: usize,
  wordTopics: usize,
  width: usize,
  offsets: usize,
  words: usize,
  prior: f32,
  rounds: i32,
): void {
  const bytes = width << 2;
  for (let document = from; document < to; document++) {
    const gamma = gammas + document * bytes;
    const mixture = mixtures + document * bytes;
    for (let j: usize = 0; j < bytes; j += 16) put(gamma + j, f32x4.splat(1), bytes - j);
    for (let round = 0; round < rounds; round++) {
      expDigamma(0, width, mixture, gamma);
      clear(gamma, bytes);
      for (let entry = at(offsets, document); entry < at(offsets, document + 1); entry++) {
        const word = wordTopics + at(words, entry) * bytes;
        const ratio = f32(1) / inline.always(dot(mixture, word, bytes));
        store<f32>(ratios + (entry << 2), ratio);
        inline.always(addScaled(gamma, word, ratio, bytes));
      }
      for (let j: usize = 0; j < bytes; j += 16) {
        put(gamma + j, fma(v128.load(gamma + j), v128.load(mixture + j), f32x4.splat(prior)), bytes - j);
      }
    }
  }
}
