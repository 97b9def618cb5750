import { z } from 'zod';
import { range } from '../../arrays';
import type { TrainingView } from '../../data/split';
import { productRows } from '../../graph/products';
import { rowCount, rowLength, rowOf, selectRows, transpose, type Sparse } from '../../graph/sparse';
import { scramble } from '../../random';
import { formatCount } from '../../text';
import { defineModel } from '../contract';
import { inverse } from '../shared/inverse';
import { POPULARITY_WEIGHT, rowScorer, type Fill } from '../shared/row-scorer';
import { real, whole } from '../shared/settings';

/** Below every fitted score, and small enough that adding a count to it is exact. */
const UNFITTED = -(2 ** 23);

/** (A·Aᵀ + λI)⁻¹ */
function inverseGram(a: Sparse, transposed: Sparse, l2: number): Promise<Float32Array> {
  const size = rowCount(a);
  const [gram, product] = [new Float32Array(size * size), productRows(a, transposed, size)];
  for (let row = 0; row < size; row++) {
    gram.set(product(row).counts, row * size);
    gram[row * size + row] += l2;
  }
  return inverse(gram, size);
}

/** s = (XB)_ui with B_ij = −P_ij / P_jj, over the most popular items. */
async function overItems({ history, items, users, raters }: TrainingView, l2: number, most: number): Promise<Fill> {
  const fitted = range(items)
    .sort((a, b) => raters[b] - raters[a] || scramble(a) - scramble(b))
    .subarray(0, most);
  const ratersOf = selectRows(transpose(history, items), fitted);
  const [x, size] = [transpose(ratersOf, users), fitted.length];
  const p = await inverseGram(ratersOf, x, l2);
  const [floor, sums] = [new Float32Array(raters).map((count) => UNFITTED + count), new Float32Array(size)];
  return (user, row, omitted) => {
    row.set(floor);
    sums.fill(0);
    for (const own of rowOf(x, user)) {
      if (!omitted?.has(fitted[own])) for (let j = 0, start = own * size; j < size; j++) sums[j] += p[start + j];
    }
    fitted.forEach((item, j) => (row[item] = POPULARITY_WEIGHT * raters[item] - sums[j] / p[j * size + j]));
  };
}

/** The same for all items, through K = (XXᵀ + λI)⁻¹: s = λ (KX)_ui / (x_iᵀ K x_i − 1). */
async function overUsers({ history, items, raters }: TrainingView, l2: number, active: Int32Array): Promise<Fill> {
  const x = selectRows(history, active);
  const [ratersOf, size] = [transpose(x, items), active.length];
  const k = await inverseGram(x, ratersOf, l2);
  const placeOf = new Int32Array(rowCount(history)).fill(-1);
  active.forEach((user, place) => (placeOf[user] = place));
  const rowOfK = (place: number): Float32Array => k.subarray(place * size, (place + 1) * size);
  const kx = (weights: Float32Array, item: number): number => {
    let total = 0;
    for (let entry = ratersOf.offsets[item]; entry < ratersOf.offsets[item + 1]; entry++)
      total += weights[ratersOf.columns[entry]];
    return total;
  };
  const scales = new Float32Array(items).map(
    (_, item) => l2 / (rowOf(ratersOf, item).reduce((total, place) => total + kx(rowOfK(place), item), 0) - 1),
  );
  return (user, row, omitted = new Set()) => {
    const weights = placeOf[user] < 0 ? new Float32Array(size) : rowOfK(placeOf[user]).slice();
    // Without item j, the user's row of K gains x_jᵀ K / λ.
    for (const item of omitted) {
      for (const place of rowOf(ratersOf, item))
        rowOfK(place).forEach((value, other) => (weights[other] += value / l2));
    }
    for (let item = 0; item < items; item++)
      row[item] = POPULARITY_WEIGHT * raters[item] + scales[item] * kx(weights, item);
  };
}

export const ease = defineModel({
  name: 'ease',
  label: 'EASE',
  summary: 'A linear item-to-item model, solved in closed form.',
  colour: '#DDAA33',
  tasks: { ranking: 'published' },
  reference: {
    source: 'Steck, WWW 2019.',
    formula: 'P = (XᵀX + λI)⁻¹,  B_ij = −P_ij / P_jj,  B_jj = 0,  s = (XB)_ui',
    choices: [
      'B is dense. With more than `size` items and more than `size` users, it covers the `size` most popular items, and the rest rank below them by popularity. With fewer users, an exact form over users covers all items.',
      'Items with a score of zero are ordered by popularity.',
    ],
  },
  settings: z.object({
    l2: real(250, [0.01, 1_000_000], 'Penalty λ on the weights'),
    size: whole(5000, [1, 12_000], 'Most rows of the matrix that is inverted'),
  }),
  note: ({ size }, _, { users, items }) =>
    Math.min(users, items) > size &&
    `only the ${formatCount(size)} most popular items are fitted. The rest rank below them.`,
  footprint: ({ size }, { users, items }) => ({ bytes: 24 * Math.min(size, users, items) ** 2 }),
  async create({ view }, { l2, size }) {
    const active = range(view.users).filter((user) => rowLength(view.history, user) > 0);
    const fill = await (active.length <= size && active.length < view.items
      ? overUsers(view, l2, active)
      : overItems(view, l2, size));
    return { scorer: () => rowScorer(view, fill) };
  },
});
