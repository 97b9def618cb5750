// A finished run, rebuilt from its recipe and its weights.
import { availableParallelism } from 'node:os';
import type { DatasetData } from '../data/dataset';
import { applyFilters } from '../data/filters';
import type { Protocol, Task } from '../data/protocol';
import { withLinks } from '../data/rewire';
import { itemsOf, makeSplit, trainingView, type Split, type TrainingView } from '../data/split';
import { useBackend } from '../engine/backends';
import { Parameters, type Weights } from '../engine/parameters';
import { InputError } from '../errors';
import type { Sparse } from '../graph/sparse';
import type { Model, ModelInfo, Scorer } from '../models/contract';
import { findModel, modelInfo } from '../models/registry';
import { Random } from '../random';
import { derivedCache } from '../store/derived';
import type { Workspace } from '../store/workspace';
import { createModel, type TrainingJob } from '../studies/training';
import type { Run, Study } from '../studies/types';

/** What the runs of one fold share. */
export interface Ground {
  data: DatasetData;
  task: Task;
  split: Split;
  view: TrainingView;
  /** Each user's items in these parts. */
  validation: Sparse;
  test: Sparse;
}

export interface Trained extends Ground {
  info: ModelInfo;
  model: Model;
  scorer: Scorer;
  dispose(): void;
}

export function groundOf(whole: DatasetData, protocol: Protocol, run: Pick<Run, 'fold' | 'links' | 'seed'>): Ground {
  const data = withLinks(applyFilters(whole, protocol.filters), run.links, run.seed);
  const split = makeSplit(data, protocol, run.fold);
  return {
    data,
    task: protocol.task,
    split,
    view: trainingView(data, split.training, protocol),
    validation: itemsOf(data, split.validation),
    test: itemsOf(data, split.test),
  };
}

export async function restore(
  ground: Ground,
  recipe: Pick<TrainingJob, 'definition' | 'settings' | 'seed' | 'derive'>,
  weights: Weights,
): Promise<Trained> {
  const parameters = new Parameters(new Random(recipe.seed, 'weights'), weights);
  const model = await createModel(recipe, { view: ground.view, task: ground.task, parameters });
  model.trainer?.dispose();
  // Making a model may train part of it.
  parameters.restore(weights);
  const scorer = await model.scorer();
  const dispose = (): void => {
    scorer.dispose?.();
    parameters.dispose();
  };
  return { ...ground, info: modelInfo(recipe.definition.name, ground.task), model, scorer, dispose };
}

export function finishedRun(workspace: Workspace, id: string): { study: Study; run: Run } {
  const study = workspace.studies.get(workspace.runs.studyOf(id));
  const run = study.runs.find((each) => Number(each.id) === Number(id))!;
  if (run.status !== 'done') throw new InputError(`Run ${id} is ${run.status}. Only a finished run recommends.`);
  if (run.role === 'trial')
    throw new InputError(`Run ${id} is a trial of a search. Use a run with the chosen settings.`);
  return { study, run };
}

export async function loadRun(
  workspace: Workspace,
  study: Study,
  run: Run,
  ground: Ground,
  threads = availableParallelism(),
): Promise<Trained> {
  const weights = workspace.readWeights(study.id, run);
  // Wherever it was trained: the GPU stays free for training, and the run opens on any machine.
  await (await useBackend('simd')).setThreads(threads);
  return restore(
    ground,
    { ...run, definition: findModel(run.model), derive: derivedCache(workspace.cacheFolder) },
    weights,
  );
}
