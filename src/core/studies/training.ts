// One run, from its data to its test metrics.
import { median } from '../arrays';
import type { DatasetData } from '../data/dataset';
import type { Protocol } from '../data/protocol';
import { makeSplit, trainingView } from '../data/split';
import { Parameters, type Weights } from '../engine/parameters';
import { InputError } from '../errors';
import { ALL_METRICS, metricName, metricValue, STOPPING_METRIC } from '../evaluation/metrics';
import type { CandidateSet, Metrics, Ranks } from '../evaluation/metrics';
import { Ranker } from '../evaluation/ranking';
import type { Sparse } from '../graph/sparse';
import type { Derive, Model, ModelDefinition, Scorer, Settings } from '../models/contract';
import { Random } from '../random';
import type { Epoch, RunEvent, Seconds } from './types';

export interface TrainingJob {
  data: DatasetData;
  protocol: Protocol;
  definition: ModelDefinition;
  settings: Settings;
  seed: number;
  derive: Derive;
  /** Awaited, so that the caller can attend to its messages. */
  report: (event: RunEvent) => Promise<void>;
}

export interface TrainingResult {
  bestEpoch: number | null;
  metrics: Metrics;
  seconds: Seconds;
  /** Each user's test items, and how they ranked. */
  heldOut: Sparse;
  ranks: Record<CandidateSet, Ranks>;
  weights: Weights;
}

const now = (): number => performance.now() / 1000;

async function withScorer<Result>(model: Model, use: (scorer: Scorer) => Promise<Result>): Promise<Result> {
  const scorer = model.scorer();
  return use(scorer).finally(() => scorer.dispose?.());
}

/** Trains until validation stops improving, then puts back the weights of the best epoch. */
async function fit(
  model: Model,
  parameters: Parameters,
  validation: Ranker,
  report: TrainingJob['report'],
): Promise<{ epochs: Epoch[]; bestEpoch: number | null }> {
  const epochs: Epoch[] = [];
  const { trainer } = model;
  if (!trainer) return { epochs, bestEpoch: null };

  let best = { epoch: 0, validation: -Infinity, weights: {} };
  for (let epoch = 1; epoch <= Math.min(trainer.epochs, best.epoch + trainer.patience); epoch++) {
    const began = now();
    const loss = await trainer.runEpoch(epoch);
    const seconds = now() - began;
    if (!Number.isFinite(loss))
      throw new InputError(`The loss stopped being a finite number in epoch ${epoch}. Lower lr.`);
    const ranks = await withScorer(model, (scorer) => validation.sampled(scorer));
    const score = metricValue(ranks, validation.heldOut.offsets, STOPPING_METRIC);
    if (score > best.validation) best = { epoch, validation: score, weights: await parameters.read() };
    epochs.push({ epoch, loss, validation: score, seconds });
    await report({ kind: 'epoch', epoch: epochs[epoch - 1] });
  }
  parameters.restore(best.weights);
  return { epochs, bestEpoch: best.epoch };
}

export async function trainRun({
  data,
  protocol,
  definition,
  settings,
  seed,
  derive,
  report,
}: TrainingJob): Promise<TrainingResult> {
  const began = now();
  const split = makeSplit(data, protocol);
  const parameters = new Parameters(new Random(seed, 'weights'));
  const model = await definition.create({ view: trainingView(data, split), seed, parameters, derive }, settings);
  const ranker = (part: 'validation' | 'test'): Ranker =>
    new Ranker(data, split, part, protocol.splitSeed, model.standIns);
  const prepare = now() - began;

  await report({ kind: 'training' });
  const { epochs, bestEpoch } = await fit(model, parameters, ranker('validation'), report);
  model.trainer?.dispose();

  await report({ kind: 'testing', fraction: 0 });
  const [testBegan, test] = [now(), ranker('test')];
  const ranks = await withScorer(model, async (scorer) => ({
    sampled99: await test.sampled(scorer),
    full: await test.full(scorer, (fraction) => report({ kind: 'testing', fraction })),
  }));
  const metrics = Object.fromEntries(
    ALL_METRICS.map((metric) => [
      metricName(metric),
      metricValue(ranks[metric.candidates], test.heldOut.offsets, metric),
    ]),
  );
  const weights = await parameters.read();
  parameters.dispose();

  const epoch = epochs.length > 0 ? median(epochs.map(({ seconds }) => seconds)) : 0;
  const seconds = { prepare, epoch, evaluate: now() - testBegan, total: now() - began };
  return { bestEpoch, metrics, seconds, heldOut: test.heldOut, ranks, weights };
}
