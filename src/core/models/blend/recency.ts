// When an item is chosen: lately, and while the user is active.
import { floats, ints, range, tally } from '../../arrays';
import { productRows } from '../../graph/products';
import { fromRows, positionsByKey, rowOf, type Sparse } from '../../graph/sparse';
import { keyTable, named, ofItems, ofPeople, throughKeys, type Evidence, type Person, type Signal } from './signal';
import { overRaters } from './standing';

/** Time is cut into periods with equally many rows, so no setting depends on its unit. */
const PERIODS = 512;
/** In periods: how fast a row's weight falls with its age, and with its distance from one of the user's. */
const [MEMORIES, REACHES] = [
  [2, 12, 64],
  [0.7, 6, 40],
];

export function periodsOf(times: Float32Array): Int32Array {
  const sorted = times.toSorted();
  const starts = floats(PERIODS, (period) => sorted[Math.floor((period * sorted.length) / PERIODS)]);
  return ints(times.length, (row) => {
    let period = 0;
    for (let step = PERIODS / 2; step > 0; step >>= 1) if (starts[period + step] <= times[row]) period += step;
    return period;
  });
}

/** Each item's share of rows in each period. */
function sharesByPeriod(rowsOfItem: Sparse, periods: Int32Array, raters: Int32Array): Sparse {
  const product = productRows(rowsOfItem, { offsets: range(periods.length + 1), columns: periods }, PERIODS);
  const [weights, filled] = [new Float32Array(periods.length), { count: 0 }];
  const matrix = fromRows(raters.length, (item) => {
    const { columns, counts } = product(item);
    for (const period of columns) weights[filled.count++] = counts[period] / raters[item];
    return columns.slice();
  });
  return { ...matrix, weights };
}

/** Spreads each period's value over its neighbours, keeping the total. */
function smooth(values: Float32Array, reach: number, into: Float32Array): Float32Array {
  const decay = Math.exp(-1 / reach);
  const scale = (1 - decay) / (1 + decay);
  for (let period = 0, carried = 0; period < PERIODS; period++)
    into[period] = carried = values[period] + decay * carried;
  for (let period = PERIODS - 1, carried = 0; period >= 0; period--) {
    into[period] = scale * (into[period] + decay * carried);
    carried = values[period] + decay * carried;
  }
  return into;
}

export function recency(evidence: Evidence): Signal[] {
  const { times, history, raters, items } = evidence.view;
  if (!times) return [];
  const periods = periodsOf(times);
  const rowsOfItem = positionsByKey(history.columns, items);
  const age = (row: number): number => PERIODS - 1 - periods[row];
  const lately = MEMORIES.map((memory) => {
    const weights = floats(PERIODS, (periodsAgo) => Math.exp(-periodsAgo / memory));
    const share = overRaters(evidence, (row) => weights[age(row)], 1);
    return (item: number): number => Math.log1p(4 * share(item) * (raters[item] + 1)) / 2;
  });
  /** 1 for the latest period, 0 for the first. */
  const freshness = (periodsAgo: number): number => 1 - Math.log1p(periodsAgo) / Math.log(PERIODS);
  const debut = (item: number): number =>
    raters[item] && freshness(rowOf(rowsOfItem, item).reduce((oldest, row) => Math.max(oldest, age(row)), 0));

  const shares = sharesByPeriod(rowsOfItem, periods, raters);
  const width = REACHES.length * (evidence.opinions ? 2 : 1);
  const table = keyTable(PERIODS, width);
  const [own, felt, near, nearFelt] = Array.from({ length: 4 }, () => new Float32Array(PERIODS));
  const usual = REACHES.map((reach) =>
    smooth(Float32Array.from(tally(periods, PERIODS)), reach, new Float32Array(PERIODS)),
  );
  const concurrence: Signal = {
    columns: named('recency', width),
    of({ rows, residuals }) {
      own.fill(0);
      felt.fill(0);
      rows.forEach((row, i) => {
        own[periods[row]]++;
        felt[periods[row]] += residuals?.[i] ?? 0;
      });
      REACHES.forEach((reach, j) => {
        smooth(own, reach, near);
        if (residuals) smooth(felt, reach, nearFelt);
        for (let period = 0; period < PERIODS; period++) {
          // Against the user's rows spread as everyone's are. The root is a cheap stand-in for a logarithm.
          const expected = ((rows.length + 1) * (usual[j][period] + 1e-3)) / periods.length;
          table[period * width + j] = Math.sqrt(near[period] / expected) / 2;
          if (residuals)
            table[period * width + REACHES.length + j] = (3 * nearFelt[period]) / (near[period] + 2 / reach);
        }
      });
      return throughKeys(shares, table, width);
    },
  };
  return [
    ofItems('recency', [...lately, debut]),
    ofPeople('recency', [
      ({ rows }) => rows.length && freshness(age(rows.at(-1)!)),
      ({ rows }) => rows.length && (periods[rows.at(-1)!] - periods[rows[0]]) / PERIODS,
      ...(evidence.opinions ? [({ residuals }: Person) => residuals!.subarray(-8).reduce((a, b) => a + b, 0) / 6] : []),
    ]),
    concurrence,
  ];
}
