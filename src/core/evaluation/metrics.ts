// Every metric's name and definition.
import { sum } from '../arrays';
import { InputError } from '../errors';

export const MEASURES = ['hr', 'recall', 'precision', 'ndcg', 'mrr'] as const;
export const CUTOFFS = [5, 10, 15, 20, 25] as const;
export const CANDIDATE_SETS = ['sampled99', 'full'] as const;
export const SAMPLED_NEGATIVES = 99;

export type Measure = (typeof MEASURES)[number];
export type CandidateSet = (typeof CANDIDATE_SETS)[number];

export interface Metric {
  measure: Measure;
  k: number;
  candidates: CandidateSet;
}

/** By metric name. */
export type Metrics = Record<string, number>;

export const MEASURE_INFO: Record<Measure, { label: string; formula: string }> = {
  hr: { label: 'HR', formula: '1 if a held-out item is in the top K, else 0' },
  recall: { label: 'Recall', formula: 'held-out items in the top K ÷ held-out items' },
  precision: { label: 'Precision', formula: 'held-out items in the top K ÷ K' },
  ndcg: { label: 'NDCG', formula: 'Σ 1 / log₂(rank + 1) over held-out items in the top K ÷ the best possible sum' },
  mrr: { label: 'MRR', formula: '1 ÷ the rank of the first held-out item, or 0 beyond K' },
};

export const CANDIDATE_INFO: Record<CandidateSet, { label: string; method: string }> = {
  sampled99: {
    label: '99 sampled negatives',
    method: 'Each held-out item is ranked among 99 items that its user never had. The mean is over held-out rows.',
  },
  full: {
    label: 'all items',
    method: 'All items are ranked for each user, except their training and validation items. The mean is over users.',
  },
};

export const ALL_METRICS: Metric[] = CANDIDATE_SETS.flatMap((candidates) =>
  MEASURES.flatMap((measure) => CUTOFFS.map((k) => ({ measure, k, candidates }))),
);

/** What picks the epoch, on validation rows. */
export const STOPPING_METRIC: Metric = { measure: 'ndcg', k: 10, candidates: 'sampled99' };
export const DEFAULT_METRIC: Metric = { measure: 'hr', k: 10, candidates: 'sampled99' };

export function metricName({ measure, k, candidates }: Metric): string {
  return `${measure}@${k}/${candidates}`;
}

/** For an axis: "HR@10 (all items)". */
export function metricLabel({ measure, k, candidates }: Metric, cutoff: string | number = k): string {
  return `${MEASURE_INFO[measure].label}@${cutoff} (${CANDIDATE_INFO[candidates].label})`;
}

export function parseMetric(name: string): Metric {
  const metric = ALL_METRICS.find((candidate) => metricName(candidate) === name.toLowerCase());
  if (metric) return metric;
  const parts = `${MEASURES.join('|')}, then @${CUTOFFS.join('|')}, then /${CANDIDATE_SETS.join('|')}`;
  throw new InputError(`Unknown metric "${name}". A name such as ndcg@10/full has ${parts}.`);
}

/** For each held-out row: the candidates that scored higher, and those that scored the same, itself included. */
export interface Ranks {
  above: Int32Array;
  tied: Int32Array;
}

/** A metric of one ranked list, averaged over all the orders that its ties could take. */
function ofList({ above, tied }: Ranks, from: number, to: number, { measure, k }: Metric): number {
  if (measure === 'hr' || measure === 'mrr') {
    // Only the best-placed group of ties can hold the first held-out item.
    let [first, held] = [from, 0];
    for (let row = from; row < to; row++) {
      if (above[row] < above[first]) [first, held] = [row, 0];
      if (above[row] === above[first]) held++;
    }
    let [value, missedSoFar] = [0, 1];
    for (let place = 0; place < tied[first] && above[first] + place < k; place++) {
      const chance = missedSoFar * Math.min(held / (tied[first] - place), 1);
      value += measure === 'hr' ? chance : chance / (above[first] + place + 1);
      missedSoFar -= chance;
    }
    return value;
  }

  const gainAt = (place: number): number => (measure === 'ndcg' ? 1 / Math.log2(place + 2) : 1);
  let [gain, ideal] = [0, 0];
  for (let row = from; row < to; row++) {
    for (let place = above[row]; place < Math.min(above[row] + tied[row], k); place++)
      gain += gainAt(place) / tied[row];
    if (row - from < k) ideal += gainAt(row - from);
  }
  return gain / (measure === 'ndcg' ? ideal : measure === 'recall' ? to - from : k);
}

/** Each user's sum of a metric over their ranked lists, and the number of lists. `offsets` delimits users' rows. */
export function byUser(ranks: Ranks, offsets: Int32Array, metric: Metric): { sums: Float64Array; lists: Int32Array } {
  const [sums, lists] = [new Float64Array(offsets.length - 1), new Int32Array(offsets.length - 1)];
  for (let user = 0; user < sums.length; user++) {
    const step = metric.candidates === 'full' ? offsets[user + 1] - offsets[user] : 1;
    for (let row = offsets[user]; row < offsets[user + 1]; row += step) {
      sums[user] += ofList(ranks, row, row + step, metric);
      lists[user]++;
    }
  }
  return { sums, lists };
}

export function metricValue(ranks: Ranks, offsets: Int32Array, metric: Metric): number {
  const { sums, lists } = byUser(ranks, offsets, metric);
  return sum(sums) / sum(lists);
}
