// A study's models side by side, and what each component adds.
import { mean, range, select, sum } from '../arrays';
import { ALL_METRICS, byUser, metricName, type Metric } from '../evaluation/metrics';
import { deviation, pairedGain } from '../evaluation/statistics';
import type { ModelInfo } from '../models/contract';
import { modelInfo } from '../models/registry';
import { publishedFor, type PublishedFigures } from './published';
import type { Run, Study, UserResults } from './types';

export interface Estimate {
  mean: number;
  /** Over seeds; null with one. */
  deviation: number | null;
}

export interface ComparisonRow {
  model: ModelInfo;
  /** Finished runs. Without any, `metrics` is empty. */
  seeds: number;
  metrics: Record<string, Estimate>;
}

export interface Gain {
  model: ModelInfo;
  base: ModelInfo;
  /** What `model` has and `base` lacks. */
  components: string[];
  gain: number;
  /** Half the 95% interval over test users, and over seeds where there are several. */
  margin: number | null;
  verdict: 'better' | 'worse' | 'within noise';
}

export interface Comparison {
  /** What the gains are in. */
  metric: Metric;
  rows: ComparisonRow[];
  gains: Gain[];
  published: PublishedFigures | null;
}

interface UserScores extends ReturnType<typeof byUser> {
  /** Each seed's metric. */
  seeds: number[];
}

function rowOf(model: string, runs: Run[]): ComparisonRow {
  const estimates = ALL_METRICS.map(metricName).map((name): [string, Estimate] => {
    const values = runs.map(({ metrics }) => metrics[name]);
    return [name, { mean: mean(values), deviation: deviation(values) }];
  });
  return { model: modelInfo(model), seeds: runs.length, metrics: runs.length > 0 ? Object.fromEntries(estimates) : {} };
}

/** The nearest simpler model that has a result. */
function baseOf(model: ModelInfo, finished: Set<string>): Pick<Gain, 'base' | 'components'> | undefined {
  if (!model.extends) return undefined;
  const [base, { component }] = [modelInfo(model.extends.model), model.extends];
  if (finished.has(base.name)) return { base, components: [component] };
  const further = baseOf(base, finished);
  return further && { ...further, components: [...further.components, component] };
}

function meanOverSeeds(results: UserResults[], metric: Metric): UserScores {
  const scores = results.map(({ ranks, heldOut }) => byUser(ranks[metric.candidates], heldOut.offsets, metric));
  const [{ sums, lists }] = scores;
  const seeds = scores.map((score) => sum(score.sums) / sum(lists));
  return { sums: sums.map((_, user) => mean(scores.map((score) => score.sums[user]))), lists, seeds };
}

function gainOver(own: UserScores, base: UserScores): Pick<Gain, 'gain' | 'margin' | 'verdict'> {
  const tested = range(own.lists.length).filter((user) => own.lists[user] > 0);
  const differences = new Float64Array(tested).map((user) => own.sums[user] - base.sums[user]);
  const { gain, margin } = pairedGain(differences, select(own.lists, tested), [own.seeds, base.seeds]);
  if (margin === null || Math.abs(gain) <= margin) return { gain, margin, verdict: 'within noise' };
  return { gain, margin, verdict: gain > 0 ? 'better' : 'worse' };
}

export function compare(study: Study, metric: Metric, resultsOf: (run: string) => UserResults): Comparison {
  const names = [...new Set(study.runs.map(({ model }) => model))];
  const done = (name: string): Run[] => study.runs.filter(({ model, status }) => model === name && status === 'done');
  const rows = names.map((name) => rowOf(name, done(name)));

  const finished = new Set(names.filter((name) => done(name).length > 0));
  const scores = new Map<string, UserScores>();
  for (const name of finished) {
    const results = done(name).map(({ id }) => resultsOf(id));
    scores.set(name, meanOverSeeds(results, metric));
  }
  const gains = rows.flatMap(({ model }) => {
    const step = finished.has(model.name) && baseOf(model, finished);
    return step ? { model, ...step, ...gainOver(scores.get(model.name)!, scores.get(step.base.name)!) } : [];
  });

  const published = publishedFor(study.dataset.summary);
  const isRelevant = published && names.some((name) => name in published.values);
  return { metric, rows, gains, published: isRelevant ? published : null };
}
