// Works a study's metrics out again on the CPU, and stores nothing.
import { useBackend } from '../engine/backends';
import { InputError, messageOf } from '../errors';
import { metricName, metricValue, TASK_METRICS } from '../evaluation/metrics';
import type { Workspace } from '../store/workspace';
import { runLabel } from '../studies/describe';
import { jobOf } from '../studies/job';
import { trainRun } from '../studies/training';
import type { Run, Study } from '../studies/types';
import type { Tasks } from '../tasks/protocol';
import { VERSION } from '../version';
import { TOLERANCES, type Verified } from './verdict';

async function gapOf(workspace: Workspace, study: Study, run: Run, retrain: boolean): Promise<number> {
  const { epochs, bestEpoch } = run;
  const weights = retrain || bestEpoch === null ? undefined : workspace.readWeights(study.id, run);
  const fitted = weights && { epochs, bestEpoch, weights, seconds: 0 };
  const { metrics } = await trainRun({ ...jobOf(workspace, study, run), fitted, report: async () => {} });
  // Intervals and tests come from the results for each user, so those must agree too.
  const users = workspace.runs.read(run.id, 'users');
  const gaps = TASK_METRICS[study.protocol.task].all.flatMap((metric) =>
    [run.metrics[metricName(metric)], metricValue(users, metric)].map((value) =>
      Math.abs(value - metrics[metricName(metric)]),
    ),
  );
  return Math.max(...gaps);
}

export async function verify(
  workspace: Workspace,
  { study: id, retrain, threads }: Tasks['verify']['needs'],
  report: (fraction: number) => void,
): Promise<Verified[]> {
  const study = workspace.studies.get(id);
  const runs = study.runs.filter(({ status, role }) => status === 'done' && role !== 'trial');
  if (runs.length === 0) throw new InputError(`Study ${study.id} has no finished run.`);
  await (await useBackend('simd')).setThreads(threads);
  const verified: Verified[] = [];
  for (const run of runs) {
    report(verified.length / runs.length);
    const causes = [run.version !== VERSION && `Kith ${run.version}`, run.backend !== 'simd' && run.backend].filter(
      Boolean,
    );
    let remark = causes.length > 0 ? `It was run with ${causes.join(' on ')}.` : '';
    const gap = await gapOf(workspace, study, run, retrain).catch((error) => void (remark = messageOf(error)));
    const isClose = gap !== undefined && gap <= TOLERANCES[retrain ? 'retrained' : 'rescored'];
    const verdict = gap === 0 ? 'identical' : isClose ? 'agrees' : 'differs';
    verified.push({
      run: run.id,
      label: runLabel(run, study),
      gap: Number.isFinite(gap) ? gap! : null,
      verdict,
      remark: gap === 0 ? '' : remark,
    });
  }
  return verified;
}
