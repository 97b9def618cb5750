import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import envPaths from 'env-paths';
import writeFileAtomic from 'write-file-atomic';
import { useBackend } from '../engine/backends';
import { tryLock, type Lock } from '../store/lock';
import { toSafetensors } from '../store/safetensors';
import type { Workspace } from '../store/workspace';
import { estimateSeconds } from '../studies/estimate';
import { jobOf } from '../studies/job';
import { fittedTrial } from '../studies/reuse';
import { now, trainRun } from '../studies/training';
import type { Run, RunProgress, Study } from '../studies/types';
import type { Task } from './protocol';

export interface Supervisor {
  /** How many the run may use now. It grows as other runs end. */
  threads(): number;
  report(progress: RunProgress): Promise<void>;
}

const WAIT_MILLISECONDS = 200;

/** Held until the process ends. */
let gpuLock: Lock | undefined;

/** The user's other windows, commands and workspaces share the GPU. */
async function waitForGpu(supervisor: Supervisor): Promise<void> {
  const path = join(envPaths('kith', { suffix: '' }).temp, 'gpu.lock');
  while (!(gpuLock ??= tryLock(path))) {
    await supervisor.report({ phase: 'waiting for the GPU', epoch: 0, secondsSpent: 0, secondsLeft: null });
    await setTimeout(WAIT_MILLISECONDS);
  }
  await supervisor.report({ phase: 'preparing', epoch: 0, secondsSpent: 0, secondsLeft: null });
}

function find(workspace: Workspace, task: Task<'train' | 'measure'>): [Study, Run] {
  const study = workspace.studies.get(task.study);
  return [study, study.runs.find(({ id }) => id === task.run)!];
}

/** The seconds that a stored run would take on a backend. It stores nothing. */
export async function measure(workspace: Workspace, task: Task<'measure'>, supervisor: Supervisor): Promise<number> {
  if (task.backend !== 'simd') await waitForGpu(supervisor);
  const began = now();
  await (await useBackend(task.backend)).setThreads(task.threads);
  return now() - began + (await estimateSeconds(jobOf(workspace, ...find(workspace, task))));
}

/** Trains a stored run and stores what comes of it. */
export async function train(workspace: Workspace, task: Task<'train'>, supervisor: Supervisor): Promise<void> {
  const [study, run] = find(workspace, task);
  const { id, model, settings, seed, fold, links, version } = run;
  const fitted = fittedTrial(workspace, study, run);
  for (const epoch of fitted?.epochs ?? []) workspace.runs.addEpoch(id, epoch);
  if (task.backend !== 'simd') await waitForGpu(supervisor);
  const backend = await useBackend(task.backend);
  workspace.runs.setDevice(id, backend.device.name);
  await backend.setThreads(supervisor.threads());

  const { weights, ...outcome } = await trainRun({
    ...jobOf(workspace, study, run),
    isTrial: run.role === 'trial',
    fitted,
    async report(progress, epoch) {
      if (epoch) workspace.runs.addEpoch(id, epoch);
      await supervisor.report(progress);
      await backend.setThreads(supervisor.threads());
    },
  });

  // The weights come first, so that a run which reads as done always has them.
  if (Object.keys(weights).length > 0) {
    const recipe = JSON.stringify({
      model,
      settings,
      seed,
      fold,
      links,
      protocol: study.protocol,
      dataset: study.dataset.id,
    });
    await writeFileAtomic(workspace.weightsPath(study.id, id), toSafetensors(weights, { recipe, version }));
  }
  workspace.runs.finish(id, outcome, Math.round(process.resourceUsage().maxRSS / 1024));
}
