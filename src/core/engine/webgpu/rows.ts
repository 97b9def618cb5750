// Sparse sums. WGSL cannot add floats atomically, so each result gathers its own terms, and always in the same order.
import { ints } from '../../arrays';
import { offsetsOf } from '../../graph/sparse';
import { ABSENT } from '../gpu/pooling';
import { entryRows, positionsByKey, remembered } from '../gpu/structure';
import { countRows, pick, type AdamUpdate, type Picked } from '../operations/contract';
import type { EntryWeights, Kernels, Matrix } from '../operations/kernels';
import { blank, compute, launch, real, through } from './launch';

/** The most terms that one invocation adds, so that a hub does not hold up the device. */
const PIECE = 128;

/** If a row is too long: where the pieces of all rows start, and each row's first piece. */
const piecesOf = remembered((offsets) => {
  let longest = 0;
  for (let row = 1; row < offsets.length; row++) longest = Math.max(longest, offsets[row] - offsets[row - 1]);
  if (longest <= PIECE) return undefined;
  const byRow = offsetsOf(ints(offsets.length - 1, (row) => Math.ceil((offsets[row + 1] - offsets[row]) / PIECE)));
  const rows = entryRows(byRow);
  const startOf = (piece: number): number => offsets[rows[piece]] + PIECE * (piece - byRow[rows[piece]]);
  return { byRow, starts: ints(rows.length + 1, (piece) => (piece < rows.length ? startOf(piece) : offsets.at(-1)!)) };
});

/** Row r is the weighted sum of the entries at the places `offsets[r]` to `offsets[r + 1]` of `order`. */
function sumEntries(all: Int32Array, order: Int32Array | undefined, entries: Picked, weights?: EntryWeights): Matrix {
  const [{ source: x, index }, pieces] = [entries, piecesOf(all)];
  const offsets = pieces?.starts ?? all;
  const sums = compute(
    [offsets.length - 1, x.shape[1]],
    { x, offsets, order, index, weights },
    `var total = 0.0;
    let end = offsets[row + 1];
    for (var place = offsets[row]; place < end; place++) {
      let entry = ${through('order', order, 'place')};
      total += ${weights ? 'weights[entry] *' : ''} x[${through('index', index, 'entry')} * columnCount + column];
    }
    y[i] = total;`,
  );
  return pieces ? sumEntries(pieces.byRow, undefined, pick(sums)) : sums;
}

function gather(rows: Picked, weights?: EntryWeights): Matrix {
  const { source: x, index } = rows;
  const body = `y[i] = ${weights ? 'weights[row] *' : ''} x[${through('index', index, 'row')} * columnCount + column];`;
  return compute([countRows(rows), x.shape[1]], { x, index, weights }, body);
}

const scatter: Kernels['scatter'] = (count, targets, entries, weights) => {
  if (!targets) return gather(entries, weights);
  const { offsets, columns: order } = positionsByKey(targets, count);
  return sumEntries(offsets, order, entries, weights);
};

/** The body finds each operand's row at `a[aStart]` and `b[bStart]`. */
function pairwise(a: Picked, b: Picked, columns: number, body: string): Matrix {
  return compute(
    [countRows(a), columns],
    { a: a.source, aIndex: a.index, b: b.source, bIndex: b.index, width: a.source.shape[1] },
    `let aStart = ${through('aIndex', a.index, 'row')} * width;
    let bStart = ${through('bIndex', b.index, 'row')} * width; ${body}`,
  );
}

/** Runs the body for each segment, or each row, from `first` to `end`. */
function bySegment(x: Matrix, offsets: Int32Array | undefined, inputs: Record<string, Matrix>, body: string): Matrix {
  const y = blank(...x.shape);
  const bounds = offsets
    ? 'first = offsets[i]; let end = offsets[i + 1]'
    : 'first = i * width; let end = first + width';
  const count = offsets ? offsets.length - 1 : x.shape[0];
  launch([count, 1], { y }, { x, offsets, width: x.shape[1], ...inputs }, `let ${bounds}; ${body}`);
  return y;
}

export const rowKernels = {
  entryRows,
  gather: (rows) => gather(rows),
  scatter,
  multiplySparse: ({ offsets, columns }, weights, x) => sumEntries(offsets, undefined, pick(x, columns), weights),

  spread: (parts, count) =>
    parts
      .map(([{ offsets, columns, weights }, x]) => scatter(count, columns, pick(x, entryRows(offsets)), weights))
      .reduce((a, b) => compute(a.shape, { a, b }, 'y[i] = a[i] + b[i];')),

  multiplyRows: (a, b) => pairwise(a, b, a.source.shape[1], 'y[i] = a[aStart + column] * b[bStart + column];'),

  dotRows: (a, b) =>
    pairwise(
      a,
      b,
      1,
      `var total = 0.0;
      for (var j = 0; j < width; j++) { total += a[aStart + j] * b[bStart + j]; }
      y[i] = total;`,
    ),

  softmax: (x, offsets) =>
    bySegment(
      x,
      offsets,
      {},
      `var most = ${ABSENT}f;
      for (var j = first; j < end; j++) { most = max(most, x[j]); }
      var total = 0.0;
      for (var j = first; j < end; j++) {
        y[j] = select(exp(x[j] - most), 0, x[j] == ${ABSENT}f);
        total += y[j];
      }
      for (var j = first; j < end; j++) { y[j] /= max(total, 1); }`,
    ),

  softmaxGradient: (dy, shares, offsets) =>
    bySegment(
      shares,
      offsets,
      { dy },
      `var mean = 0.0;
      for (var j = first; j < end; j++) { mean += x[j] * dy[j]; }
      for (var j = first; j < end; j++) { y[j] = x[j] * (dy[j] - mean); }`,
    ),

  dropout: (x, threshold, factor, seed) =>
    compute(
      x.shape,
      { x, threshold, factor: real(factor), seed },
      'y[i] = select(x[i] * factor, 0, scramble(u32(seed + i)) < u32(threshold));',
    ),
} satisfies Partial<Kernels>;

export function adam({ weights, means, squares, gradient, rows, rate, epsilon, beta1, beta2 }: AdamUpdate): void {
  const numbers = { rate: real(rate), epsilon: real(epsilon), beta1: real(beta1), beta2: real(beta2) };
  launch(
    gradient.shape,
    { weights, means, squares },
    { gradient, rows, ...numbers },
    `let at = ${through('rows', rows, 'row')} * columnCount + column;
    let mean = beta1 * means[at] + (1 - beta1) * gradient[i];
    let square = beta2 * squares[at] + (1 - beta2) * gradient[i] * gradient[i];
    means[at] = mean;
    squares[at] = square;
    weights[at] -= rate * mean / (sqrt(square) + epsilon);`,
  );
}
