import { rowCount, type Sparse } from '../../../graph/sparse';
import type { Rivals } from '../../operations/contract';
import type { Matrix } from '../../operations/kernels';
import { simd } from '../backend';
import { blank, grainFor } from './primitives';

const PANEL = 32;

export function crossDot(a: Matrix, b: Matrix): Matrix {
  const [[aRows, inner], bRows] = [a.shape, b.shape[0]];
  const grain = PANEL * Math.ceil(grainFor(bRows, (aRows * inner) / 8) / PANEL);
  const [c, scratch] = [blank(aRows, bRows), blank(Math.ceil(bRows / grain), PANEL * inner)];
  simd().launch('crossDot', bRows, grain, c, scratch, grain, a, aRows, b, bRows, inner);
  scratch.dispose();
  return c;
}

export function countRivals({ scores, entries, excluded }: Rivals): Matrix {
  const [rows, width] = scores.shape;
  const counts = blank(entries.columns.length, 2);
  const lists = [entries.offsets, entries.columns, excluded.offsets, excluded.columns] as const;
  simd().launch('countRivals', rows, grainFor(rows, width), counts, scores, width, ...lists);
  return counts;
}

export function topK(scores: Matrix, k: number, excluded: Sparse): { columns: Matrix; values: Matrix } {
  const [rows, width] = [rowCount(excluded), scores.shape[1]];
  const [columns, values] = [blank(rows, k), blank(rows, k)];
  const grain = grainFor(rows, width);
  simd().launch('topK', rows, grain, columns, values, k, scores, width, excluded.offsets, excluded.columns);
  return { columns, values };
}
