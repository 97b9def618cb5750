// An embedding of the items: the leading singular vectors of the training matrix, by orthogonal iteration.
import * as tf from '@tensorflow/tfjs-core';
import { floats, joined, positionsWhere, select } from '../../arrays';
import { ops } from '../../engine/backends';
import { entryRows, filterEntries, rowLength, type Sparse } from '../../graph/sparse';
import { Random } from '../../random';
import type { Derive } from '../contract';
import type { Evidence, Person } from './signal';

const ROUNDS = 5;
/** With fewer raters, an item's vector would only repeat what co-rating says. */
const LEAST_RATERS = 3;
/** Where each column's dimensions end, as a share of all. The leading ones hold the broadest tastes. */
export const BANDS = [1 / 4, 1 / 2, 1];

/** R⁻¹ for RᵀR = `gram`, so that X·R⁻¹ is orthonormal. A column that adds nothing to those before it becomes zero. */
function whitening(gram: Float32Array, dim: number): Float32Array {
  const basis: Float64Array[] = [];
  const images: Float64Array[] = [];
  const dot = (a: Float64Array, b: Float64Array): number => a.reduce((total, value, i) => total + value * b[i], 0);
  for (let column = 0; column < dim; column++) {
    const [vector, image] = [new Float64Array(dim), Float64Array.from(gram.subarray(column * dim, (column + 1) * dim))];
    vector[column] = 1;
    basis.forEach((earlier, k) => {
      const overlap = images[k][column];
      for (let i = 0; i < dim; i++) {
        vector[i] -= overlap * earlier[i];
        image[i] -= overlap * images[k][i];
      }
    });
    const size = dot(vector, image);
    const scale = size > 1e-5 * gram[column * dim + column] && size > 1e-20 ? size ** -0.5 : 0;
    basis.push(vector.map((value) => scale * value));
    images.push(image.map((value) => scale * value));
  }
  return floats(dim * dim, (i) => basis[i % dim][Math.floor(i / dim)]);
}

/** [width, dim]: orthonormal columns that span the leading right singular vectors, the first roughly first. */
export async function leadingVectors(matrix: Sparse, width: number, dim: number): Promise<Float32Array> {
  if (matrix.columns.length === 0) return new Float32Array(width * dim);
  const random = new Random('spectral');
  let vectors = tf.tensor2d(
    floats(width * dim, () => random.uniform() - 0.5),
    [width, dim],
  );
  for (let round = 0; round < ROUNDS; round++) {
    const stretched = ops.roundTrip(matrix, vectors);
    const gram = ops.gram(stretched);
    const inverse = whitening(await gram.data<'float32'>(), dim);
    vectors.dispose();
    vectors = tf.tidy(() => ops.affine({ products: [[stretched, tf.tensor2d(inverse, [dim, dim])]] }));
    tf.dispose([stretched, gram]);
  }
  return vectors.data<'float32'>().finally(() => vectors.dispose());
}

export interface Spectral {
  dim: number;
  /** [1 + items with a vector, dim]. The others' place is the first row, of zeros. */
  vectors: Float32Array;
  placeOf: Int32Array;
  /** [dim, BANDS]: sums a product of two vectors into the signal's columns, before a tanh. */
  bands: Float32Array;
  /** Into a row of zeros. */
  fill(person: Person, row: Float32Array): void;
}

/** A user's vector is the sum of their items', so a what-if changes it and a new fit needs no alignment. */
export async function spectral({ view }: Evidence, dim: number, derive: Derive): Promise<Spectral> {
  const { history, raters } = view;
  const common = positionsWhere(view.items, (item) => raters[item] >= LEAST_RATERS);
  const placeOf = new Int32Array(view.items).fill(-1);
  common.forEach((item, place) => (placeOf[item] = place));
  const users = entryRows(history.offsets);
  const damping = floats(view.items, (item) => (raters[item] + 5) ** -0.35);
  const weights = floats(
    users.length,
    (row) => damping[history.columns[row]] / Math.sqrt(rowLength(history, users[row]) + 5),
  );
  const kept = filterEntries({ ...history, weights }, (row) => placeOf[history.columns[row]] >= 0);
  const matrix = { ...kept, columns: select(placeOf, kept.columns) };
  const inputs = [matrix.offsets, matrix.columns, matrix.weights!, common.length, dim];
  const leading = await derive('spectral', inputs, () => leadingVectors(matrix, common.length, dim));
  const [vectors, scale] = [joined(new Float32Array(dim), leading), Math.sqrt(common.length) / 4];
  return {
    dim,
    vectors,
    placeOf: placeOf.map((place) => place + 1),
    bands: floats(dim * BANDS.length, (i) => Number(Math.floor(i / BANDS.length) < BANDS[i % BANDS.length] * dim)),
    fill({ items, residuals }, row) {
      let size = 0.1;
      for (let i = 0; i < items.length; i++) {
        if (placeOf[items[i]] < 0) continue;
        const weight = (residuals?.[i] ?? 1) * damping[items[i]];
        for (let k = 0, from = placeOf[items[i]] * dim; k < dim; k++) row[k] += weight * leading[from + k];
        size += weight ** 2;
      }
      for (let k = 0; k < dim; k++) row[k] *= scale / Math.sqrt(size);
    },
  };
}
