import { constants } from 'node:os';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { InputError } from '../../core/errors';
import { modelInfo } from '../../core/models/registry';
import type { Service } from '../../core/service';
import { runLabel } from '../../core/studies/describe';
import { planStudy } from '../../core/studies/plan';
import { layered } from '../../core/studies/presets';
import { readStudyFile } from '../../core/studies/study-file';
import type { StudyPlan, StudyRequest } from '../../core/studies/types';
import { clipped } from '../../core/text';
import { findingsOf, print } from '../output';
import { progressView } from '../progress';
import { read, type ReadingOptions } from '../reading';
import { report } from '../report';
import { withService, type CommonOptions } from '../session';

export type RunOptions = CommonOptions &
  ReadingOptions &
  Partial<StudyRequest> & { set?: string[]; sweep?: string[]; study?: string };

const REFRESH_MILLISECONDS = 250;

/** Shows a study's progress until it ends, then its results. */
async function follow(service: Service, id: string, options: CommonOptions): Promise<void> {
  for (const signal of ['SIGINT', 'SIGTERM'] as const) {
    process.on(signal, () => {
      process.exitCode = 128 + constants.signals[signal];
      void service.queue.stop(id, 'cancelled');
    });
  }
  const view = progressView();
  const refresh = (): void => view.update(service.study(id));
  refresh();
  const timer = setInterval(refresh, REFRESH_MILLISECONDS);
  try {
    await service.queue.whenEnded(id);
    refresh();
  } finally {
    clearInterval(timer);
    view.stop();
  }

  const study = service.study(id);
  const labelled = study.runs.map((run) => ({ ...run, remarks: modelInfo(run.model, study.protocol.task).remarks }));
  const {
    requested: runs = [],
    reference = [],
    trial: trials = [],
  } = Object.groupBy(labelled, (run) => (run.role === 'trial' ? 'trial' : run.requested ? 'requested' : 'reference'));
  const result = { study: study.id, dataset: study.dataset.id, runs, reference, trials, notes: study.notes };
  print(options, result, report((await service.compare([id]))[0]));

  const failed = study.runs.filter(({ error }) => error);
  for (const run of failed) console.error(`error: ${runLabel(run, study)}: ${run.error}`);
  if (process.exitCode) console.error(`Cancelled. "kith resume ${study.id}" trains the remaining runs.`);
  else if (failed.length > 0) process.exitCode = 1;
  if (study.runs.some(({ status }) => status === 'interrupted'))
    console.error(`"kith resume ${study.id}" trains the interrupted runs.`);
}

/** Stores the data and plans the study. It returns no data, so that this process holds none while the runs train. */
async function prepare(named: string[], options: RunOptions): Promise<{ dataset: string; plan: StudyPlan }> {
  const file = options.study === undefined ? undefined : readStudyFile(options.study);
  const request = layered(file?.request ?? {}, { ...options, settings: options.set, sweeps: options.sweep });
  if (request.models.length === 0) throw new InputError('Say what to train: --models, --preset or --study.');
  const paths = named.length > 0 ? named : (file?.paths ?? []);
  if (paths.length === 0) throw new InputError('Name the folder, archive or files that hold the data.');
  const dataset = await read(paths, options);
  const plan = planStudy(dataset, request);
  if (file?.dataset && file.dataset !== dataset.id) {
    plan.notes.push(
      `Its study file was written for other data (${clipped(file.dataset, 40)}), so it does not repeat that study.`,
    );
  }
  if (dataset.summary.warnings.length > 0) console.error(findingsOf(dataset.summary));
  await withService(options, ({ workspace }) => workspace.datasets.save(dataset, paths), { create: true });
  return { dataset: dataset.id, plan };
}

export async function run(named: string[], options: RunOptions): Promise<void> {
  const { dataset, plan } = await prepare(named, options);
  // Waiting allocates too little to set off a collection, and the runs need the memory.
  setFlagsFromString('--expose-gc');
  (runInNewContext('gc') as () => void)();
  return withService(options, async (service) => follow(service, await service.start(dataset, plan), options));
}

export function resume(study: string, options: CommonOptions): Promise<void> {
  return withService(options, (service) => follow(service, service.resume(study), options));
}
