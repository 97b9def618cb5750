import { dot, setScaled } from './lanes';

/** One range's share of the mean BPR loss, and its gradient. Column 0 of `scores` is the positive. */
export function bprLoss(
  from: usize,
  to: usize,
  partials: usize,
  grain: usize,
  gradient: usize,
  scores: usize,
  width: usize,
  share: f32,
): void {
  const bytes = width << 2;
  let loss: f32 = 0;
  for (let row = from * bytes; row < to * bytes; row += bytes) {
    let pull: f32 = 0;
    for (let j: usize = 4; j < bytes; j += 4) {
      const margin = load<f32>(scores + row + j) - load<f32>(scores + row);
      const small = Mathf.exp(-abs(margin));
      loss += max(margin, 0) + Mathf.log1p(small);
      const slope = (share * (margin > 0 ? f32(1) : small)) / (1 + small);
      store<f32>(gradient + row + j, slope);
      pull += slope;
    }
    store<f32>(gradient + row, -pull);
  }
  store<f32>(partials + ((from / grain) << 2), loss * share);
}

/** A range is of rows if there are weights, and else of single numbers. */
export function sumSquares(
  from: usize,
  to: usize,
  partials: usize,
  grain: usize,
  x: usize,
  width: usize,
  weights: usize,
): void {
  const bytes = width << 2;
  let sum: f32 = weights ? 0 : dot(x + (from << 2), x + (from << 2), (to - from) << 2);
  for (let row = from; weights && row < to; row++) {
    sum += load<f32>(weights + (row << 2)) * inline.always(dot(x + row * bytes, x + row * bytes, bytes));
  }
  store<f32>(partials + ((from / grain) << 2), sum);
}

export function sumSquaresGradient(
  from: usize,
  to: usize,
  dx: usize,
  dy: usize,
  x: usize,
  width: usize,
  weights: usize,
): void {
  const bytes = width << 2;
  const factor = f32(2) * load<f32>(dy);
  if (!weights) setScaled(dx + (from << 2), x + (from << 2), factor, (to - from) << 2);
  for (let row = from; weights && row < to; row++) {
    inline.always(setScaled(dx + row * bytes, x + row * bytes, factor * load<f32>(weights + (row << 2)), bytes));
  }
}
