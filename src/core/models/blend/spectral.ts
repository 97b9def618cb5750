// An embedding of the items: the leading singular vectors of the training matrix, by orthogonal iteration.
import * as tf from '@tensorflow/tfjs-core';
import { floats, positionsWhere, select } from '../../arrays';
import { ops } from '../../engine/backends';
import { entryRows, filterEntries, rowLength, transpose, type Sparse } from '../../graph/sparse';
import { Random } from '../../random';
import type { Derive } from '../contract';
import { named, type Evidence, type Signal } from './signal';

const ROUNDS = 5;
/** With fewer raters, an item's vector would only repeat what co-rating says. */
const LEAST_RATERS = 3;
/** Where each column's dimensions end, as a share of all. The leading ones hold the broadest tastes. */
const BANDS = [1 / 4, 1 / 2, 1];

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
  const [turned, random] = [transpose(matrix, width), new Random('spectral')];
  let vectors = tf.tensor2d(
    floats(width * dim, () => random.uniform() - 0.5),
    [width, dim],
  );
  for (let round = 0; round < ROUNDS; round++) {
    const stretched = tf.tidy(() => ops.spmm(turned, ops.spmm(matrix, vectors)));
    const gram = ops.gram(stretched);
    const inverse = whitening(await gram.data<'float32'>(), dim);
    vectors.dispose();
    vectors = tf.tidy(() => ops.affine({ products: [[stretched, tf.tensor2d(inverse, [dim, dim])]] }));
    tf.dispose([stretched, gram]);
  }
  return vectors.data<'float32'>().finally(() => vectors.dispose());
}

/** A user's vector is the sum of their items', so a what-if changes it and a new fit needs no alignment. */
export async function spectral({ view }: Evidence, dim: number, derive: Derive): Promise<Signal> {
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
  const vectors = await derive('spectral', inputs, () => leadingVectors(matrix, common.length, dim));

  const ends = Int32Array.from(BANDS, (share) => Math.ceil(share * dim));
  const scale = Math.sqrt(common.length) / 2;
  return {
    columns: named('embedding', BANDS.length),
    of({ items, residuals }) {
      const own = new Float64Array(dim);
      let size = 0.1;
      items.forEach((item, i) => {
        if (placeOf[item] < 0) return;
        const weight = (residuals?.[i] ?? 1) * damping[item];
        for (let k = 0, from = placeOf[item] * dim; k < dim; k++) own[k] += weight * vectors[from + k];
        size += weight ** 2;
      });
      const factor = (4 * scale) / Math.sqrt(size);
      return (chosen, features, at, stride) => {
        for (let i = 0; i < chosen.length; i++, at += stride) {
          if (placeOf[chosen[i]] < 0) continue;
          for (let band = 0, k = 0, total = 0, from = placeOf[chosen[i]] * dim; band < ends.length; band++) {
            for (const end = ends[band]; k < end; k++) total += own[k] * vectors[from + k];
            features[at + band] = Math.asinh(factor * total) / 2;
          }
        }
      };
    },
  };
}
