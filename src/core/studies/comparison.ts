// A study's models side by side, and what each adds to a simpler one.
import { mean, range, select, sum } from '../arrays';
import { foldsOf, type Task } from '../data/protocol';
import { byUser, directionOf, metricName, TASK_METRICS, type Metric, type UserResults } from '../evaluation/metrics';
import { deviation, pairedMargin } from '../evaluation/statistics';
import type { ModelInfo } from '../models/contract';
import { modelInfo, REFERENCE_MODELS } from '../models/registry';
import { publishedFor, type PublishedFigures } from './published';
import type { Run, Study } from './types';

export interface Estimate {
  mean: number;
  /** Over seeds and folds; null with one run. */
  deviation: number | null;
}

export interface ComparisonRow {
  model: ModelInfo;
  /** Those whose folds have all finished. Without any, `metrics` is empty. */
  seeds: number;
  metrics: Record<string, Estimate>;
}

export interface Gain {
  model: ModelInfo;
  base: ModelInfo;
  /** In an ablation, what `model` has and `base` lacks. */
  components: string[];
  /** The model's metric minus the base's, so for an error a negative one is better. */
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

/** A model's runs by seed. A seed counts only with all its folds, or models would be tested on different rows. */
function finishedSeeds({ runs, protocol }: Study, model: string): Run[][] {
  const done = runs.filter((run) => run.model === model && run.status === 'done');
  return [...Map.groupBy(done, ({ seed }) => seed).values()].filter((folds) => folds.length === foldsOf(protocol));
}

function rowOf(model: string, seeds: Run[][], task: Task): ComparisonRow {
  const estimates = TASK_METRICS[task].all.map(metricName).map((name): [string, Estimate] => {
    const values = seeds.flat().map(({ metrics }) => metrics[name]);
    return [name, { mean: mean(values), deviation: deviation(values) }];
  });
  return {
    model: modelInfo(model, task),
    seeds: seeds.length,
    metrics: seeds.length > 0 ? Object.fromEntries(estimates) : {},
  };
}

/** The nearest simpler model that has a result. The reference is simpler than all. */
function baseOf(
  model: ModelInfo,
  task: Task,
  finished: Map<string, unknown>,
): Pick<Gain, 'base' | 'components'> | undefined {
  if (model.name === REFERENCE_MODELS[task]) return undefined;
  const base = modelInfo(model.extends?.model ?? REFERENCE_MODELS[task], task);
  const own = model.extends ? [model.extends.component] : [];
  if (finished.has(base.name)) return { base, components: own };
  const further = baseOf(base, task, finished);
  return further && { ...further, components: [...further.components, ...own] };
}

/** Summed over folds and averaged over seeds. */
function userScores(seeds: Run[][], metric: Metric, resultsOf: (run: string) => UserResults): UserScores {
  const each = seeds.flat().map(({ id }) => byUser(resultsOf(id), metric));
  return {
    sums: each[0].sums.map((_, user) => sum(each.map(({ sums }) => sums[user])) / seeds.length),
    lists: each[0].lists.map((_, user) => sum(each.map(({ lists }) => lists[user])) / seeds.length),
    seeds: seeds.map((folds) => mean(folds.map(({ metrics }) => metrics[metricName(metric)]))),
  };
}

function gainOver(own: UserScores, base: UserScores, metric: Metric): Pick<Gain, 'gain' | 'margin' | 'verdict'> {
  const [a, b] = [mean(own.seeds), mean(base.seeds)];
  // RMSE's sums are of squares, and a − b = (a² − b²) / (a + b).
  const scale = metric.measure === 'rmse' ? 1 / (a + b || 1) : 1;
  const tested = range(own.lists.length).filter((user) => own.lists[user] > 0);
  const differences = new Float64Array(tested).map((user) => scale * (own.sums[user] - base.sums[user]));
  const [gain, margin] = [a - b, pairedMargin(differences, select(own.lists, tested), [own.seeds, base.seeds])];
  if (margin === null || Math.abs(gain) <= margin) return { gain, margin, verdict: 'within noise' };
  return { gain, margin, verdict: gain * directionOf(metric) > 0 ? 'better' : 'worse' };
}

export function compare(study: Study, metric: Metric, resultsOf: (run: string) => UserResults): Comparison {
  const { task } = study.protocol;
  const names = [...new Set(study.runs.map(({ model }) => model))];
  const seeds = names.map((name) => finishedSeeds(study, name));
  const rows = names.map((name, i) => rowOf(name, seeds[i], task));

  const scores = new Map<string, UserScores>();
  names.forEach((name, i) => seeds[i].length > 0 && scores.set(name, userScores(seeds[i], metric, resultsOf)));
  const gains = rows.flatMap(({ model }) => {
    const step = scores.has(model.name) && baseOf(model, task, scores);
    return step ? { model, ...step, ...gainOver(scores.get(model.name)!, scores.get(step.base.name)!, metric) } : [];
  });

  const published = task === 'ranking' && publishedFor(study.dataset.summary);
  return {
    metric,
    rows,
    gains,
    published: published && names.some((name) => name in published.values) ? published : null,
  };
}
