import { findModel } from '../models/registry';
import { derivedCache } from '../store/derived';
import type { Workspace } from '../store/workspace';
import type { TrainingJob } from './training';
import type { Run, Study } from './types';

/** What it takes to train a stored run. */
export function jobOf(workspace: Workspace, { dataset, protocol }: Study, run: Run): Omit<TrainingJob, 'report'> {
  const { model, settings, seed, fold, links } = run;
  const [{ data }, derive] = [workspace.datasets.load(dataset.id), derivedCache(workspace.cacheFolder)];
  return { data, protocol, definition: findModel(model), settings, seed, fold, links, derive };
}
