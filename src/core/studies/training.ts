// One run, from its data to its test metrics.
import { median } from '../arrays';
import type { DatasetData } from '../data/dataset';
import type { Protocol } from '../data/protocol';
import { makeSplit, trainingView } from '../data/split';
import { Parameters, type Weights } from '../engine/parameters';
import { InputError } from '../errors';
import { ALL_METRICS, metricName, metricValue, STOPPING_METRIC } from '../evaluation/metrics';
import { Ranker } from '../evaluation/ranking';
import type { Derive, Model, ModelDefinition, Scorer, Settings } from '../models/contract';
import { Random } from '../random';
import { epochsLeft } from './progress';
import type { Epoch, RunOutcome, RunProgress } from './types';

export interface TrainingJob {
  data: DatasetData;
  protocol: Protocol;
  definition: ModelDefinition;
  settings: Settings;
  seed: number;
  derive: Derive;
  /** Gets each finished epoch too. Awaited, so that the caller can attend to its messages. */
  report: (progress: RunProgress, epoch?: Epoch) => Promise<void>;
}

type Report = (progress: Omit<RunProgress, 'secondsSpent'>, epoch?: Epoch) => Promise<void>;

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
  report: Report,
): Promise<{ epochs: Epoch[]; bestEpoch: number | null }> {
  const epochs: Epoch[] = [];
  const { trainer } = model;
  if (!trainer) return { epochs, bestEpoch: null };

  await report({ phase: 'training', epoch: 0, secondsLeft: null });
  const testCost = 1 + validation.fullCost();
  let best = { epoch: 0, validation: -Infinity, weights: {} };
  for (let epoch = 1; epoch <= Math.min(trainer.epochs, best.epoch + trainer.patience); epoch++) {
    const began = now();
    const loss = await trainer.runEpoch(epoch);
    const seconds = now() - began;
    if (!Number.isFinite(loss)) {
      throw new InputError(`The loss stopped being a finite number in epoch ${epoch}. Lower lr.`);
    }
    const ranks = await withScorer(model, (scorer) => validation.sampled(scorer));
    const score = metricValue(ranks, validation.heldOut.offsets, STOPPING_METRIC);
    if (score > best.validation) best = { epoch, validation: score, weights: await parameters.read() };
    epochs.push({ epoch, loss, validation: score, seconds });

    const round = now() - began;
    const secondsLeft = round * epochsLeft(trainer, epoch, best.epoch) + (round - seconds) * testCost;
    await report({ phase: 'training', epoch, secondsLeft }, epochs[epoch - 1]);
  }
  parameters.restore(best.weights);
  trainer.dispose();
  return { epochs, bestEpoch: best.epoch };
}

export async function trainRun(job: TrainingJob): Promise<RunOutcome & { weights: Weights }> {
  const { data, protocol, seed, derive } = job;
  const began = now();
  const report: Report = (progress, epoch) => job.report({ ...progress, secondsSpent: now() - began }, epoch);
  const split = makeSplit(data, protocol);
  const parameters = new Parameters(new Random(seed, 'weights'));
  const view = trainingView(data, split);
  const model = await job.definition.create({ view, seed, parameters, derive }, job.settings);
  const ranker = (part: 'validation' | 'test'): Ranker =>
    new Ranker(data, split, part, protocol.splitSeed, model.standIns);
  const prepare = now() - began;

  const { epochs, bestEpoch } = await fit(model, parameters, ranker('validation'), report);

  const [testBegan, test] = [now(), ranker('test')];
  const ranks = await withScorer(model, async (scorer) => {
    const sampled99 = await test.sampled(scorer);
    const fullBegan = now();
    const full = await test.full(scorer, (done) =>
      report({ phase: 'testing', epoch: epochs.length, secondsLeft: ((now() - fullBegan) * (1 - done)) / done }),
    );
    return { sampled99, full };
  });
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
  return { bestEpoch, metrics, seconds, users: { heldOut: test.heldOut, ranks }, weights };
}
