// Every metric's name and definition.
import { sum } from '../arrays';
import type { Task } from '../data/protocol';
import { InputError } from '../errors';
import type { Sparse } from '../graph/sparse';

export const MEASURES = ['hr', 'recall', 'precision', 'ndcg', 'mrr'] as const;
export const ERROR_MEASURES = ['rmse', 'mae'] as const;
export const CUTOFFS = [5, 10, 15, 20, 25] as const;
export const CANDIDATE_SETS = ['sampled99', 'full'] as const;
export const SAMPLED_NEGATIVES = 99;

export type Measure = (typeof MEASURES)[number];
export type CandidateSet = (typeof CANDIDATE_SETS)[number];

export interface RankingMetric {
  measure: Measure;
  k: number;
  candidates: CandidateSet;
}

export type Metric = RankingMetric | { measure: (typeof ERROR_MEASURES)[number] };

export const isRanking = (metric: Metric): metric is RankingMetric => 'k' in metric;

/** By metric name. */
export type Metrics = Record<string, number>;

export const MEASURE_INFO: Record<Metric['measure'], { label: string; formula: string }> = {
  hr: { label: 'HR', formula: '1 if a held-out item is in the top K, else 0' },
  recall: { label: 'Recall', formula: 'held-out items in the top K ÷ held-out items' },
  precision: { label: 'Precision', formula: 'held-out items in the top K ÷ K' },
  ndcg: { label: 'NDCG', formula: 'Σ 1 / log₂(rank + 1) over held-out items in the top K ÷ the best possible sum' },
  mrr: { label: 'MRR', formula: '1 ÷ the rank of the first held-out item, or 0 beyond K' },
  rmse: { label: 'RMSE', formula: '√ of the mean of (prediction − rating)², with predictions clipped to the scale' },
  mae: { label: 'MAE', formula: 'the mean of |prediction − rating|, with predictions clipped to the scale' },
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

/** `stopping` picks the epoch, on validation rows. `shown` is what a comparison opens with. */
export const TASK_METRICS: Record<Task, { all: Metric[]; stopping: Metric; shown: Metric }> = {
  ranking: {
    all: CANDIDATE_SETS.flatMap((candidates) =>
      MEASURES.flatMap((measure) => CUTOFFS.map((k) => ({ measure, k, candidates }))),
    ),
    stopping: { measure: 'ndcg', k: 10, candidates: 'sampled99' },
    shown: { measure: 'hr', k: 10, candidates: 'sampled99' },
  },
  rating: {
    all: ERROR_MEASURES.map((measure) => ({ measure })),
    stopping: { measure: 'rmse' },
    shown: { measure: 'rmse' },
  },
};

/** 1 where higher is better, and −1 where lower is. */
export const directionOf = (metric: Metric): number => (isRanking(metric) ? 1 : -1);

export function metricName(metric: Metric): string {
  return isRanking(metric) ? `${metric.measure}@${metric.k}/${metric.candidates}` : metric.measure;
}

/** For a column: "HR@10". */
export function shortLabel(metric: Metric, cutoff?: string): string {
  return MEASURE_INFO[metric.measure].label + (isRanking(metric) ? `@${cutoff ?? metric.k}` : '');
}

/** For an axis: "HR@10 (all items)". */
export function metricLabel(metric: Metric, cutoff?: string): string {
  return `${shortLabel(metric, cutoff)} (${isRanking(metric) ? CANDIDATE_INFO[metric.candidates].label : 'lower is better'})`;
}

/** Without a name, the one that is shown first. */
export function parseMetric(name: string | undefined, task: Task): Metric {
  const { all, shown } = TASK_METRICS[task];
  const metric = name === undefined ? shown : all.find((known) => metricName(known) === name.toLowerCase());
  if (metric) return metric;
  const parts = `${MEASURES.join('|')}, then @${CUTOFFS.join('|')}, then /${CANDIDATE_SETS.join('|')}`;
  const advice = task === 'rating' ? 'Use rmse or mae.' : `A name such as ndcg@10/full has ${parts}.`;
  throw new InputError(`Unknown ${task} metric "${name}". ${advice}`);
}

/**
 * For each held-out row: the candidates that scored higher, and those that scored the same, itself included. So `tied`
 * is zero only for a row that was not ranked.
 */
export interface Ranks {
  above: Int32Array;
  tied: Int32Array;
}

/** Each user's held-out items, and for each of them its ranks or its prediction minus its rating. */
export interface UserResults extends Partial<Record<CandidateSet, Ranks>> {
  heldOut: Sparse;
  errors?: Float32Array;
}

/** A metric of one ranked list, averaged over all the orders that its ties could take. */
function ofList({ above, tied }: Ranks, from: number, to: number, { measure, k }: RankingMetric): number {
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

/** Each user's sum over their ranked lists or predictions, and how many those are. For RMSE it sums squares. */
export function byUser(results: UserResults, metric: Metric): { sums: Float64Array; lists: Int32Array } {
  const { offsets } = results.heldOut;
  const [sums, lists] = [new Float64Array(offsets.length - 1), new Int32Array(offsets.length - 1)];
  const power = metric.measure === 'rmse' ? 2 : 1;
  for (let user = 0; user < sums.length; user++) {
    const step = isRanking(metric) && metric.candidates === 'full' ? offsets[user + 1] - offsets[user] : 1;
    for (let row = offsets[user]; row < offsets[user + 1]; row += step) {
      if (isRanking(metric) && results[metric.candidates]!.tied[row] === 0) continue;
      sums[user] += isRanking(metric)
        ? ofList(results[metric.candidates]!, row, row + step, metric)
        : Math.abs(results.errors![row]) ** power;
      lists[user]++;
    }
  }
  return { sums, lists };
}

export function metricValue(results: UserResults, metric: Metric): number {
  const { sums, lists } = byUser(results, metric);
  const mean = sum(sums) / sum(lists);
  return metric.measure === 'rmse' ? Math.sqrt(mean) : mean;
}
