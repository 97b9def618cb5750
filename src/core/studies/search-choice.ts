// The end of a search. It reads validation scores only; trials have no others.
import { InputError } from '../errors';
import { directionOf, TASK_METRICS } from '../evaluation/metrics';
import type { Workspace } from '../store/workspace';
import type { Run } from './types';

/** Gives a searched run the settings of its model's best trial, and returns them. */
export function settleSearch(workspace: Workspace, studyId: string, runId: string): Run['settings'] {
  const study = workspace.studies.get(studyId);
  const run = study.runs.find(({ id }) => id === runId)!;
  const direction = directionOf(TASK_METRICS[study.protocol.task].stopping);
  const [best] = study.runs
    .filter(({ role, model, status }) => role === 'trial' && model === run.model && status === 'done')
    .sort((a, b) => direction * (b.validation! - a.validation!));
  if (!best) throw new InputError('No trial of its search finished.');
  workspace.runs.settle(studyId, run.model, best.settings);
  return best.settings;
}
