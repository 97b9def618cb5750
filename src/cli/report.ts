// A comparison as text.
import { REACH_MEASURES, SLICINGS, type ReachRow, type Slices, type Slicing } from '../core/analysis/types';
import { CANDIDATE_SETS, ERROR_MEASURES, isRanking, metricName } from '../core/evaluation/metrics';
import type { Compared, Comparison } from '../core/studies/comparison';
import { describeComponents, describeIntervals, describeNetwork, describeProtocol } from '../core/studies/describe';
import { describePublished, describeRemarks, describeSearch, describeSizes } from '../core/studies/describe';
import { describeStep, describeTest, formatEstimate, formatInterval, sweptSettings } from '../core/studies/describe';
import { describeBackends, describeChoices } from '../core/studies/describe';
import { overallStatus, type Study } from '../core/studies/types';
import { counted, formatCount, formatMetric } from '../core/text';
import { table } from './output';

function scores(study: Study, { rows, metric }: Comparison): string {
  const names = isRanking(metric)
    ? CANDIDATE_SETS.flatMap((candidates) =>
        [...new Set([metric.measure, 'hr', 'ndcg'] as const)].map((measure) =>
          metricName({ ...metric, measure, candidates }),
        ),
      )
    : ERROR_MEASURES;
  const isSwept = sweptSettings({ rows }).length > 0;
  const cells = rows.map(({ model, runs, seeds, metrics, validation }) => {
    const statuses = study.runs.filter(({ id }) => runs.includes(id)).map(({ status }) => status);
    const status = overallStatus(statuses);
    const remark = status === 'done' ? '' : seeds > 0 ? `${counted(seeds, 'seed')} done` : status;
    return [
      model.key,
      runs[0],
      ...names.map((name) => (seeds > 0 ? formatEstimate(metrics[name]) : '')),
      ...(isSwept ? [validation === null ? '' : formatMetric(validation)] : []),
      [...model.remarks, remark].filter(Boolean).join(', '),
    ];
  });
  const numeric = names.map((_, i) => i + 2);
  return table(['model', 'run', ...names, ...(isSwept ? ['validation'] : []), ''], cells, numeric);
}

function gains({ gains: steps, metric }: Comparison): string {
  const cells = steps.map((step) => [
    describeStep(step),
    describeComponents(step),
    formatInterval(step),
    step.verdict,
    describeTest(step),
  ]);
  return cells.length > 0
    ? table(
        [
          'step',
          steps.some(({ components }) => components.length > 0) ? 'adds' : '',
          `difference in ${metricName(metric)}`,
          '',
          '',
        ],
        cells,
        [2],
      )
    : '';
}

function context(comparison: Comparison): string {
  const { published } = comparison;
  return published ? `${published.label}. ${describePublished(comparison)}.\n${published.caveat}` : '';
}

export function sliceTables(slices: Slices): string[] {
  return (Object.keys(SLICINGS) as Slicing[]).map((by) => {
    const { groups, rows } = slices[by];
    const cells = rows.map(({ key, scores }) => [key, ...scores.map(formatEstimate)]);
    const sizes = ['test rows', ...groups.map(({ size }) => formatCount(size))];
    return table(
      [SLICINGS[by], ...groups.map(({ label }) => label)],
      [sizes, ...cells],
      groups.map((_, i) => i + 1),
    );
  });
}

export function reachTable(rows: ReachRow[]): string {
  const cells = rows.map((row) => [row.key, ...REACH_MEASURES.map(({ name }) => formatMetric(row[name]))]);
  return table(['model', ...REACH_MEASURES.map(({ label }) => label)], cells, [1, 2, 3]);
}

function backends(study: Study): string {
  const used = describeBackends(study);
  return used && [`Backend: ${used}`, ...describeChoices(study)].join('\n');
}

export function report({ study, comparison }: Compared): string[] {
  return [
    `Study ${study.id}: ${study.name}\n${describeProtocol(study)}\n${describeSizes(study)}`,
    study.annotation,
    scores(study, comparison),
    gains(comparison),
    describeNetwork(comparison).join('\n'),
    describeSearch(study),
    comparison.gains.length > 0
      ? [describeIntervals(study, comparison), ...describeRemarks(comparison)].join('\n')
      : '',
    context(comparison),
    backends(study),
    study.notes.map((note) => `Note: ${note}`).join('\n'),
  ];
}
