// One run, from its data to its test metrics.
import { median } from '../arrays';
import type { DatasetData } from '../data/dataset';
import { applyFilters } from '../data/filters';
import type { Protocol } from '../data/protocol';
import { withLinks } from '../data/rewire';
import { makeSplit, trainingView } from '../data/split';
import { onBackend } from '../engine/backends';
import { Parameters, type Weights } from '../engine/parameters';
import { InputError } from '../errors';
import { judgeFor, type Judge } from '../evaluation/judges';
import {
  directionOf,
  metricName,
  metricValue,
  TASK_METRICS,
  type Metric,
  type UserResults,
} from '../evaluation/metrics';
import { NotFinite } from '../evaluation/scores';
import {
  settingsOf,
  type Derive,
  type Model,
  type ModelContext,
  type ModelDefinition,
  type Scorer,
  type Settings,
} from '../models/contract';
import { Random } from '../random';
import { adviceOnDivergence } from './divergence';
import { epochsLeft } from './progress';
import type { Epoch, LinkTreatment, RunOutcome, RunProgress } from './types';

interface Fit {
  epochs: Epoch[];
  bestEpoch: number | null;
}

export interface TrainingJob {
  data: DatasetData;
  protocol: Protocol;
  definition: ModelDefinition;
  settings: Settings;
  seed: number;
  fold: number;
  links?: LinkTreatment;
  /** A trial ends before the test. */
  isTrial?: boolean;
  /** From an identical trial, which leaves only the test to do. */
  fitted?: Fit & { weights: Weights; seconds: number };
  derive: Derive;
  /** Gets each finished epoch too. Awaited, so that the caller can attend to its messages. */
  report: (progress: RunProgress, epoch?: Epoch) => Promise<void>;
}

type Report = (progress: Omit<RunProgress, 'secondsSpent'>, epoch?: Epoch) => Promise<void>;

export const now = (): number => performance.now() / 1000;

export async function withScorer<Result>(model: Model, use: (scorer: Scorer) => Promise<Result>): Promise<Result> {
  const scorer = await model.scorer();
  return use(scorer).finally(() => scorer.dispose?.());
}

/** Trains until validation stops improving, then puts back the weights of the best epoch. */
async function fit(model: Model, parameters: Parameters, judge: Judge, stopping: Metric, report: Report): Promise<Fit> {
  const epochs: Epoch[] = [];
  const { trainer } = model;
  if (!trainer) return { epochs, bestEpoch: null };

  await report({ phase: 'training', epoch: 0, secondsLeft: null });
  let best = { epoch: 0, merit: -Infinity, weights: {} };
  for (let epoch = 1; epoch <= Math.min(trainer.epochs, best.epoch + trainer.patience); epoch++) {
    const began = now();
    const loss = await trainer.runEpoch(epoch);
    const seconds = now() - began;
    if (!Number.isFinite(loss)) {
      throw new NotFinite(`The loss stopped being a finite number in epoch ${epoch}.`);
    }
    const { results, testCost } = await withScorer(model, async (scorer) => ({
      results: await judge.validate(scorer),
      testCost: judge.testCost(scorer),
    }));
    const score = metricValue(results, stopping);
    const merit = directionOf(stopping) * score;
    if (merit > best.merit) best = { epoch, merit, weights: await parameters.read() };
    epochs.push({ epoch, loss, validation: score, seconds });

    const round = now() - began;
    const secondsLeft = round * epochsLeft(trainer, epoch, best.epoch) + (round - seconds) * testCost;
    await report({ phase: 'training', epoch, secondsLeft }, epochs[epoch - 1]);
  }
  parameters.restore(best.weights);
  trainer.dispose();
  return { epochs, bestEpoch: best.epoch };
}

export function createModel(
  { definition, settings, seed, derive }: Pick<TrainingJob, 'definition' | 'settings' | 'seed' | 'derive'>,
  context: Pick<ModelContext, 'view' | 'task' | 'parameters'>,
): Model | Promise<Model> {
  const adapted = definition.tasks[context.task] === 'adapted';
  // Always on the CPU, so that weights fit their derived data on whichever backend they are loaded.
  const onCpu: Derive = (name, inputs, compute) => derive(name, inputs, () => onBackend('simd', compute));
  return definition.create(
    { ...context, adapted, seed, derive: onCpu },
    settingsOf(definition, context.task, settings),
  );
}

async function test(model: Model, judge: Judge, epoch: number, report: Report): Promise<UserResults> {
  await report({ phase: 'testing', epoch, secondsLeft: null });
  let first: { done: number; time: number } | undefined;
  return withScorer(model, (scorer) =>
    judge.test(scorer, (done) => {
      first ??= { done, time: now() };
      const secondsLeft = done > first.done ? ((now() - first.time) * (1 - done)) / (done - first.done) : null;
      return report({ phase: 'testing', epoch, secondsLeft });
    }),
  );
}

export async function setUp(
  job: Omit<TrainingJob, 'report'>,
): Promise<{ data: DatasetData; parameters: Parameters; model: Model; judge: Judge }> {
  const { protocol, seed, fitted } = job;
  const data = withLinks(applyFilters(job.data, protocol.filters), job.links ?? 'real', seed);
  const split = makeSplit(data, protocol, job.fold);
  const parameters = new Parameters(new Random(seed, 'weights'), fitted?.weights);
  const model = await createModel(job, {
    view: trainingView(data, split.training, protocol),
    task: protocol.task,
    parameters,
  });
  const judge = judgeFor(data, split, protocol, model);
  if (!fitted) await model.trainer?.prepare?.();
  return { data, parameters, model, judge };
}

async function trainAndTest(job: TrainingJob): Promise<RunOutcome & { weights: Weights }> {
  const { fitted } = job;
  const { all, stopping } = TASK_METRICS[job.protocol.task];
  const began = now();
  const report: Report = (progress, epoch) => job.report({ ...progress, secondsSpent: now() - began }, epoch);
  const { parameters, model, judge } = await setUp(job);
  const prepare = now() - began;

  if (fitted) {
    model.trainer?.dispose();
    parameters.restore(fitted.weights);
  }
  const { epochs, bestEpoch } = fitted ?? (await fit(model, parameters, judge, stopping, report));
  const validation = bestEpoch
    ? epochs[bestEpoch - 1].validation
    : metricValue(await withScorer(model, (scorer) => judge.validate(scorer)), stopping);

  const testBegan = now();
  const users = job.isTrial ? undefined : await test(model, judge, epochs.length, report);
  const metrics = Object.fromEntries(
    users ? all.map((metric) => [metricName(metric), metricValue(users, metric)]) : [],
  );
  const weights = await parameters.read();
  parameters.dispose();

  const epoch = epochs.length > 0 ? median(epochs.map(({ seconds }) => seconds)) : 0;
  const evaluate = now() - testBegan;
  const seconds = { prepare, epoch, evaluate, total: fitted ? fitted.seconds + evaluate : now() - began };
  return { bestEpoch, validation, metrics, seconds, users, structures: model.structures ?? {}, weights };
}

export function trainRun(job: TrainingJob): ReturnType<typeof trainAndTest> {
  return trainAndTest(job).catch((error) => {
    if (!(error instanceof NotFinite)) throw error;
    throw new InputError(`${error.message} ${adviceOnDivergence(job.definition, job.protocol.task, job.settings)}`);
  });
}
