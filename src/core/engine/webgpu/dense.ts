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

/** Adds to the `tile` of an invocation: 4 rows by 4 columns of a product, which take 8 reads for 16 terms. */
function product(from: string, to: string, a: (row: string) => string, b: (column: string) => string): string {
  const four = (of: string, element: (place: string) => string): string =>
    `vec4f(${['x', 'y', 'z', 'w'].map((lane) => element(`${of}.${lane}`)).join()})`;
  return `for (var k = ${from}; k < ${to}; k++) {
    let left = ${four('rows', a)};
    let right = ${four('columns', b)};
    tile += mat4x4f(right * left.x, right * left.y, right * left.z, right * left.w);
  }`;
}

/** Fills each `part` of y, which has this shape. `finish` gets each `total`, with its `row`, `column` and position `i`. */
function byTiles(
  y: Matrix,
  [height, width]: number[],
  parts: number,
  inputs: Arguments,
  products: string,
  finish: string,
): Matrix {
  const down = Math.ceil(height / 4);
  launch(
    [parts * down, Math.ceil(width / 4)],
    { y },
    { height, width, down, ...inputs },
    `let part = row / down;
    let corner = 4 * vec2i(row % down, column);
    let rows = min(corner.x + vec4i(0, 1, 2, 3), vec4i(height - 1));
    let columns = min(corner.y + vec4i(0, 1, 2, 3), vec4i(width - 1));
    var tile = mat4x4f();
    ${products}
    for (var row = corner.x; row <= rows.w; row++) {
      for (var column = corner.y; column <= columns.w; column++) {
        let i = (part * height + row) * width + column;
        var total = tile[row - corner.x][column - corner.y];
        ${finish}
      }
    }`,
  );
  return y;
}

type Term = (n: number) => { inputs: Arguments; product?: string; addend?: string };

function affine({ products, addends, bias, activation, shape }: Layer): Matrix {
  const terms = [
    ...products.map(([x, w]): Term => (n) => ({
      inputs: { [`x${n}`]: x, [`w${n}`]: w, [`inner${n}`]: w.shape[0] },
      product: product(
        '0',
        `inner${n}`,
        (row) => `x${n}[${row} * inner${n} + k]`,
        (column) => `w${n}[k * width + ${column}]`,
      ),
    })),
    ...addends.map(({ source, index }): Term => (n) => ({
      inputs: { [`x${n}`]: source, [`index${n}`]: index },
      addend: `total += x${n}[${through(`index${n}`, index, 'row')} * width + column];`,
    })),
  ];
  const y = blank(...shape);
  for (let first = 0; first < terms.length; first += TERMS_AT_ONCE) {
    const some = terms.slice(first, first + TERMS_AT_ONCE).map((term, n) => term(n));
    const inputs = Object.assign({ bias }, ...some.map((term) => term.inputs)) as Arguments;
    const [loops, sums] = [some.map((term) => term.product).join(''), some.map((term) => term.addend).join('')];
    const earlier = first > 0 ? 'total += y[i];' : bias ? 'total += bias[column];' : '';
    const finish = `${earlier} ${sums} y[i] = ${VALUES[first + TERMS_AT_ONCE < terms.length ? 'none' : activation]};`;
    if (loops) byTiles(y, shape, 1, inputs, loops, finish);
    else launch(shape, { y }, { width: shape[1], ...inputs }, `var total = 0.0; ${finish}`);
  }
  return y;
}

function partsOf(length: number): { each: number; parts: number } {
  const each = Math.max(Math.ceil(length / PARTS), PARTS);
  return { each, parts: Math.ceil(length / each) || 1 };
}

/** The sum of the rows of x, in any shape of that size. */
function sumRows(x: Matrix, shape: [number, number] = [1, x.shape[1]]): Matrix {
  const [[length, width], { each, parts }] = [x.shape, partsOf(x.shape[0])];
  const y = parts > 1 ? blank(parts, width) : blank(...shape);
  launch(
    [parts, width],
    { y },
    { x, length, each },
    `var total = 0.0;
    for (var k = row * each; k < min((row + 1) * each, length); k++) { total += x[k * columnCount + column]; }
    y[i] = total;`,
  );
  return parts > 1 ? sumRows(y, shape) : y;
}

export const denseKernels = {
  affine,
  sumRows: (x) => sumRows(x),

  activationGradient: (dy, results, activation) =>
    compute(dy.shape, { dy, results }, `let result = results[i]; y[i] = dy[i] * ${SLOPES[activation]};`),

  timesTransposed(a, b) {
    const y = blank(a.shape[0], b.shape[0]);
    const loop = product(
      '0',
      'inner',
      (row) => `a[${row} * inner + k]`,
      (column) => `b[${column} * inner + k]`,
    );
    return byTiles(y, y.shape, 1, { a, b, inner: a.shape[1] }, loop, 'y[i] = total;');
  },

  transposedTimes(a, b) {
    const [[length, height], width, { each, parts }] = [a.shape, b.shape[1], partsOf(a.shape[0])];
    const y = parts > 1 ? blank(parts, height * width) : blank(height, width);
    const loop = product(
      'part * each',
      'min((part + 1) * each, length)',
      (row) => `a[k * height + ${row}]`,
      (column) => `b[k * width + ${column}]`,
    );
    byTiles(y, [height, width], parts, { a, b, length, each }, loop, 'y[i] = total;');
    return parts > 1 ? sumRows(y, [height, width]) : y;
  },
} satisfies Partial<Kernels>;
