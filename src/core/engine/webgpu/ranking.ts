import { rowCount, type Sparse } from '../../graph/sparse';
import { entryRows } from '../gpu/structure';
import type { Rivals } from '../operations/contract';
import type { Matrix } from '../operations/kernels';
import { blank, compute, launch, real } from './launch';

/** Invocations that share one entry's count. */
const PARTS = 64;

export function countRivals({ scores, entries, excluded }: Rivals): Matrix {
  const [owners, width] = [entryRows(entries.offsets), scores.shape[1]];
  const tally = (place: string, sign: string): string =>
    `let rival = scores[start + ${place}];
    let isOdd = isNan(own) || isNan(rival);
    counts ${sign}= vec2f(f32(isOdd || rival > own), f32(!isOdd && rival == own));`;
  const parts = blank(owners.length, 2 * PARTS);
  launch(
    [owners.length, PARTS],
    { parts },
    { scores, width, owners, columns: entries.columns, offsets: excluded.offsets, excluded: excluded.columns },
    `let line = owners[row];
    let start = line * width;
    let own = scores[start + columns[row]];
    var counts = vec2f();
    for (var j = column; j < width; j += ${PARTS}) { ${tally('j', '+')} }
    for (var j = offsets[line] + column; j < offsets[line + 1]; j += ${PARTS}) { ${tally('excluded[j]', '-')} }
    parts[2 * i] = counts.x;
    parts[2 * i + 1] = counts.y;`,
  );
  return compute(
    [owners.length, 2],
    { parts },
    `var total = 0.0;
    for (var j = 0; j < ${PARTS}; j++) { total += parts[2 * (row * ${PARTS} + j) + column]; }
    y[i] = total;`,
  );
}

/** Keeps each row's best in order by insertion, which soon becomes rare. */
export function topK(scores: Matrix, k: number, excluded: Sparse): { columns: Matrix; values: Matrix } {
  const rows = rowCount(excluded);
  const [columns, values] = [blank(rows, k), blank(rows, k)];
  launch(
    [rows, 1],
    { columns, values },
    {
      scores,
      k,
      width: scores.shape[1],
      offsets: excluded.offsets,
      excluded: excluded.columns,
      lowest: real(-Infinity),
    },
    `let first = row * k;
    var kept = 0;
    var next = offsets[row];
    let end = offsets[row + 1];
    for (var j = 0; j < width; j++) {
      let passed = next;
      for (; next < end; next++) { if (excluded[next] > j) { break; } }
      let score = scores[row * width + j];
      if (next > passed || !(score > -3e38)) { continue; }
      if (kept == k && score <= values[first + k - 1]) { continue; }
      kept = min(kept + 1, k);
      var at = first + kept - 1;
      for (; at > first && values[at - 1] < score; at--) {
        values[at] = values[at - 1];
        columns[at] = columns[at - 1];
      }
      values[at] = score;
      columns[at] = f32(j);
    }
    for (var at = first + kept; at < first + k; at++) {
      values[at] = lowest;
      columns[at] = -1;
    }`,
  );
  return { columns, values };
}
