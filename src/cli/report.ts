// A comparison as text.
import { CANDIDATE_SETS, metricName, type Metric } from '../core/evaluation/metrics';
import type { Comparison } from '../core/studies/comparison';
import { describeComponents, describeProtocol, describeSizes, describeStep } from '../core/studies/describe';
import { describePublished, formatEstimate, formatInterval, INTERVAL_METHOD } from '../core/studies/describe';
import { overallStatus, type Study } from '../core/studies/types';
import { table } from './output';

function scores(study: Study, { rows, metric }: Comparison): string {
  const measures = [...new Set<Metric['measure']>([metric.measure, 'hr', 'ndcg'])];
  const names = CANDIDATE_SETS.flatMap((candidates) =>
    measures.map((measure) => metricName({ ...metric, measure, candidates })),
  );
  const cells = rows.map(({ model, seeds, metrics }) => {
    const statuses = study.runs.filter((run) => run.model === model.name).map(({ status }) => status);
    const status = overallStatus(statuses);
    const remark = status === 'done' ? '' : seeds > 0 ? `${seeds} of ${statuses.length} seeds` : status;
    return [model.name, ...names.map((name) => (seeds > 0 ? formatEstimate(metrics[name]) : '')), remark];
  });
  const numeric = names.map((_, i) => i + 1);
  return table(['model', ...names, ''], cells, numeric);
}

function gains({ gains: steps, metric }: Comparison): string {
  const cells = steps.map((step) => [describeStep(step), describeComponents(step), formatInterval(step), step.verdict]);
  if (cells.length === 0) return '';
  return `${table(['step', 'adds', `gain in ${metricName(metric)}`, ''], cells, [2])}\n${INTERVAL_METHOD}`;
}

function context(comparison: Comparison): string {
  const { published } = comparison;
  return published ? `${published.label}: ${describePublished(comparison)}.\n${published.caveat}` : '';
}

export function report(study: Study, comparison: Comparison): string[] {
  const spread = comparison.rows.some(({ seeds }) => seeds > 1) ? '\nMean ± standard deviation over seeds.' : '';
  return [
    `Study ${study.id}: ${study.name}\n${describeProtocol(study)}\n${describeSizes(study)}`,
    scores(study, comparison) + spread,
    gains(comparison),
    context(comparison),
    study.notes.map((note) => `Note: ${note}`).join('\n'),
  ];
}
