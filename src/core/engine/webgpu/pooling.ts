import { ABSENT, type Places, type PoolingKernels } from '../gpu/pooling';
import { entryRows, positionsByKey } from '../gpu/structure';
import { GUMBEL } from '../operations/contract';
import type { Matrix } from '../operations/kernels';
import { compute, through, type Arguments } from './launch';
import { rowKernels } from './rows';

/** [queries, longest]. The body sets `y[i]` for the query `row` and its `entry`. */
function byPlace({ firsts, lengths, longest }: Places, absent: number, inputs: Arguments, body: string): Matrix {
  return compute(
    [firsts.length, longest],
    { firsts, lengths, ...inputs },
    `y[i] = ${absent}f;
    if (column >= lengths[row]) { return; }
    let entry = firsts[row] + column; ${body}`,
  );
}

/** [queries, width]: the sum of a term over the places of the query `row`, each with its `entry` and `weight`. */
function overPlaces(
  { firsts, lengths, longest }: Places,
  weights: Matrix,
  width: number,
  inputs: Arguments,
  term: string,
): Matrix {
  return compute(
    [firsts.length, width],
    { firsts, lengths, longest, weights, ...inputs },
    `var total = 0.0;
    let first = firsts[row];
    let end = first + lengths[row];
    for (var entry = first; entry < end; entry++) {
      let weight = weights[row * longest + entry - first];
      if (weight != 0) { total += ${term}; }
    }
    y[i] = total;`,
  );
}

/** [entries, width]: the sum of a term over each `query` that has the entry `row`, with its `weight`. */
function overQueries(
  { offsets, segmentOf, longest }: Places,
  weights: Matrix,
  width: number,
  inputs: Arguments,
  term: string,
): Matrix {
  const { offsets: starts, columns: order } = positionsByKey(segmentOf, offsets.length - 1);
  const owners = entryRows(offsets);
  return compute(
    [owners.length, width],
    { owners, offsets, starts, order, longest, weights, ...inputs },
    `var total = 0.0;
    let segment = owners[row];
    for (var at = starts[segment]; at < starts[segment + 1]; at++) {
      let query = order[at];
      let weight = weights[query * longest + row - offsets[segment]];
      if (weight != 0) { total += ${term}; }
    }
    y[i] = total;`,
  );
}

const overElements = (term: string): string => `var total = 0.0; for (var j = 0; j < width; j++) { total += ${term}; }`;
const valueRow = ({ columns }: Places): string => through('columns', columns, 'entry');

export const poolingKernels: PoolingKernels = {
  attentionLogits: (places, queries, keys, vector) =>
    byPlace(
      places,
      ABSENT,
      { queries, keys, vector, width: keys.shape[1] },
      `${overElements('vector[j] * max(keys[entry * width + j] + queries[row * width + j], 0)')} y[i] = total;`,
    ),

  nearestLogits(places, { queries, values, logits, quotas, squared, seed }) {
    const { columns, segmentOf } = places;
    const apart = '(queries[row * width + j] - values[start + j])';
    const luck = seed === undefined ? '0' : 'gumbel[scramble(u32(seed + 1024 * row + column)) >> 22]';
    const keys = byPlace(
      places,
      ABSENT,
      { queries, values, columns, width: values.shape[1], seed, gumbel: GUMBEL },
      `let start = ${valueRow(places)} * width;
      ${overElements(`${apart} * ${apart}`)} y[i] = ${luck} - ${squared ? 'total' : 'sqrt(total)'};`,
    );
    return byPlace(
      places,
      ABSENT,
      { keys, logits, quotas, segmentOf },
      `var above = 0;
      for (var j = i - column; j < i - column + lengths[row]; j++) { above += i32(keys[j] > keys[i]); }
      if (above < quotas[segmentOf[row]]) { y[i] = logits[entry]; }`,
    );
  },

  shares: (logits) => rowKernels.softmax(logits, undefined),

  pool: (places, weights, values) =>
    overPlaces(
      places,
      weights,
      values.shape[1],
      { values, columns: places.columns },
      `weight * values[${valueRow(places)} * columnCount + column]`,
    ),

  alignments: (places, dy, values) =>
    byPlace(
      places,
      0,
      { dy, values, columns: places.columns, width: values.shape[1] },
      `let start = ${valueRow(places)} * width; ${overElements('dy[row * width + j] * values[start + j]')} y[i] = total;`,
    ),

  sumByEntry: (places, weights, dy) =>
    overQueries(
      places,
      weights,
      dy?.shape[1] ?? 1,
      { dy },
      dy ? 'weight * dy[query * columnCount + column]' : 'weight',
    ),

  sumWhereActive(places, weights, queries, keys) {
    const given = [places, weights, keys.shape[1], { queries, keys }] as const;
    return [
      overPlaces(...given, 'select(0, weight, keys[entry * columnCount + column] + queries[i] > 0)'),
      overQueries(...given, 'select(0, weight, keys[i] + queries[query * columnCount + column] > 0)'),
    ];
  },
};
