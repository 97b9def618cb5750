import { z } from 'zod';
import { mostAlike } from '../../graph/products';
import { rowOf, transpose } from '../../graph/sparse';
import { defineModel } from '../contract';
import { POPULARITY_WEIGHT, rowScorer, type Fill } from '../shared/row-scorer';
import { real, whole } from '../shared/settings';

export const itemknn = defineModel({
  name: 'itemknn',
  label: 'ItemKNN',
  summary: "Items that share raters with the user's own.",
  colour: '#999933',
  tasks: { ranking: 'published' },
  reference: {
    source: 'Deshpande and Karypis, TOIS 2004.',
    formula: `sim(i, j) = |U_i ∩ U_j| / (√(|U_i| |U_j|) + shrink)
s = Σ sim(i, j) over the j in I_u that are among the k most similar to i`,
    choices: ['Items with a score of zero, which on sparse data are most, are ordered by popularity.'],
  },
  settings: z.object({
    k: whole(500, [1, 2000], 'Most similar items that each item keeps'),
    shrink: real(30, [0, 10_000], 'Lowers similarities that rest on few raters'),
  }),
  footprint: ({ k }, { users, items, rows }) => ({
    bytes: 40 * Math.min(k * items, items ** 2, (2 * rows ** 2) / users),
  }),
  create({ view }, { k, shrink }) {
    const { history, items, raters } = view;
    const similarity = (i: number, j: number, shared: number): number =>
      shared / (Math.sqrt(raters[i] * raters[j]) + shrink);
    const { offsets, columns, weights } = transpose(
      mostAlike(transpose(history, items), history, k, similarity),
      items,
    );
    const floor = new Float32Array(raters).map((count) => POPULARITY_WEIGHT * count);
    const fill: Fill = (user, row, omitted) => {
      row.set(floor);
      for (const own of rowOf(history, user)) {
        if (omitted?.has(own)) continue;
        for (let entry = offsets[own]; entry < offsets[own + 1]; entry++) row[columns[entry]] += weights![entry];
      }
    };
    return { scorer: () => rowScorer(view, fill) };
  },
});
