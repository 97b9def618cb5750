// Dense layers. Their matrices are tall and narrow, which the stock tiles suit badly.
import type { Activation } from '../operations/contract';
import type { Kernels, Layer, Matrix } from '../operations/kernels';
import { blank, compute, launch, through, type Arguments } from './launch';

const VALUES: Record<Activation, string> = {
  none: 'total',
  relu: 'select(total, 0, total < 0)',
  tanh: 'safeTanh(total)',
  sigmoid: 'sigmoid(total)',
  leaky: 'select(total, 0.01 * total, total < 0)',
};
/** From the activation's result. */
const SLOPES = {
  relu: 'f32(result > 0)',
  tanh: '(1 - result * result)',
  sigmoid: 'result * (1 - result)',
  leaky: 'select(0.01, 1.0, result > 0)',
};
/** A term binds up to two buffers, and the result and the bias take the other two. */
const TERMS_AT_ONCE = 3;
/** A sum over rows is cut into at most this many parts, of at least as many rows. */
const PARTS = 128;

type Term = (n: number) => [Arguments, string];

function affine({ products, addends, bias, activation, shape }: Layer): Matrix {
  const terms = [
    ...products.map(([x, w]): Term => (n) => [
      { [`x${n}`]: x, [`w${n}`]: w, [`inner${n}`]: w.shape[0] },
      `for (var k = 0; k < inner${n}; k++) { total += x${n}[row * inner${n} + k] * w${n}[k * columnCount + column]; }`,
    ]),
    ...addends.map(({ source, index }): Term => (n) => [
      { [`x${n}`]: source, [`index${n}`]: index },
      `total += x${n}[${through(`index${n}`, index, 'row')} * columnCount + column];`,
    ]),
  ];
  const y = blank(...shape);
  for (let first = 0; first < terms.length; first += TERMS_AT_ONCE) {
    const some = terms.slice(first, first + TERMS_AT_ONCE).map((term, n) => term(n));
    const start = first > 0 ? 'y[i]' : bias ? 'bias[column]' : '0.0';
    const value = VALUES[first + TERMS_AT_ONCE < terms.length ? 'none' : activation];
    const inputs = Object.assign({ bias }, ...some.map(([own]) => own)) as Arguments;
    launch(shape, { y }, inputs, `var total = ${start}; ${some.map(([, code]) => code).join('')} y[i] = ${value};`);
  }
  return y;
}

/** Sums a term over the rows `r`, for each `column` of a result of this shape. */
function sumOverRows(rows: number, shape: [number, number], inputs: Arguments, term: string): Matrix {
  const [each, size] = [Math.max(Math.ceil(rows / PARTS), PARTS), shape[0] * shape[1]];
  const parts = Math.ceil(rows / each) || 1;
  const y = parts > 1 ? blank(parts, size) : blank(...shape);
  launch(
    [parts, size],
    { y },
    { rows, each, ...inputs },
    `var total = 0.0;
    for (var r = row * each; r < min((row + 1) * each, rows); r++) { total += ${term}; }
    y[i] = total;`,
  );
  return parts > 1 ? sumOverRows(parts, shape, { x: y }, 'x[r * columnCount + column]') : y;
}

export const denseKernels = {
  affine,

  activationGradient: (dy, results, activation) =>
    compute(dy.shape, { dy, results }, `let result = results[i]; y[i] = dy[i] * ${SLOPES[activation]};`),

  timesTransposed: (a, b) =>
    compute(
      [a.shape[0], b.shape[0]],
      { a, b, inner: a.shape[1] },
      `var total = 0.0;
      for (var k = 0; k < inner; k++) { total += a[row * inner + k] * b[column * inner + k]; }
      y[i] = total;`,
    ),

  transposedTimes: (a, b) =>
    sumOverRows(
      a.shape[0],
      [a.shape[1], b.shape[1]],
      { a, b, aWidth: a.shape[1], bWidth: b.shape[1] },
      'a[r * aWidth + column / bWidth] * b[r * bWidth + column % bWidth]',
    ),

  sumRows: (x) => sumOverRows(x.shape[0], [1, x.shape[1]], { x }, 'x[r * columnCount + column]'),
} satisfies Partial<Kernels>;
