import { Group, Table, Text, Tooltip } from '@mantine/core';
import type { ReactElement } from 'react';
import {
  CANDIDATE_INFO,
  directionOf,
  isRanking,
  MEASURE_INFO,
  MEASURES,
  metricName,
} from '../../core/evaluation/metrics';
import { metricLabel, shortLabel, TASK_METRICS, type Metric } from '../../core/evaluation/metrics';
import type { Compared, ComparisonRow, Gain } from '../../core/studies/comparison';
import {
  describeComponents,
  describeStep,
  describeTest,
  formatInterval,
  sweptSettings,
} from '../../core/studies/describe';
import type { StudyProgress } from '../../core/studies/types';
import { formatMetric } from '../../core/text';
import { ModelName } from '../shared/labels';
import { RunState } from './RunState';

const VERDICT_COLOURS: Record<Gain['verdict'], string> = {
  better: 'var(--mantine-color-teal-light-color)',
  worse: 'var(--mantine-color-red-light-color)',
  'within noise': 'dimmed',
};

interface Cell {
  className?: string;
}

function Heading({
  label,
  about,
  align,
  className,
}: Cell & { label: string; about: string; align?: 'right' }): ReactElement {
  return (
    <Table.Th ta={align} className={className}>
      <Tooltip label={about}>
        <span className="explained">{label}</span>
      </Tooltip>
    </Table.Th>
  );
}

function Score({
  row,
  rows,
  metric,
  className,
}: Cell & { row: ComparisonRow; rows: ComparisonRow[]; metric: Metric }): ReactElement {
  const name = metricName(metric);
  if (row.seeds === 0) {
    return (
      <Table.Td className={className} ta="right" c="dimmed">
        –
      </Table.Td>
    );
  }
  const { mean, margin } = row.metrics[name];
  const rivals = rows.filter((other) => other !== row && other.seeds > 0);
  const isBest =
    rivals.length > 0 && rivals.every(({ metrics }) => directionOf(metric) * (mean - metrics[name].mean) >= 0);
  return (
    <Table.Td className={`number ${className}`} ta="right" fw={isBest ? 700 : 400}>
      {formatMetric(mean)}
      {margin !== null && (
        <Text fz={11} lh={1} c="dimmed" textWrap="nowrap">
          ± {formatMetric(margin)}
        </Text>
      )}
    </Table.Td>
  );
}

function GainCell({ gain }: { gain?: Gain }): ReactElement {
  return (
    <Table.Td pl="xl">
      {gain && (
        <Tooltip label={[describeStep(gain), describeComponents(gain), describeTest(gain)].filter(Boolean).join(' · ')}>
          <Group gap={8} wrap="nowrap" w="fit-content">
            <Text className="number" size="sm" textWrap="nowrap">
              {formatInterval(gain)}
            </Text>
            <Text size="xs" c={VERDICT_COLOURS[gain.verdict]} lh={1.15} miw={96}>
              {gain.verdict} {gain.verdict === 'within noise' ? 'of' : 'than'} {gain.base.label}
            </Text>
          </Group>
        </Tooltip>
      )}
    </Table.Td>
  );
}

export function ResultsTable({
  study,
  comparison,
  progress,
}: Compared & { progress: StudyProgress | null }): ReactElement {
  const { rows, gains, metric } = comparison;
  const columns = isRanking(metric) ? MEASURES.map((measure) => ({ ...metric, measure })) : TASK_METRICS.rating.all;
  const isSwept = sweptSettings(comparison).length > 0;
  // A narrow window shows HR, NDCG and the chosen measure, so that the gains and the progress stay in sight.
  const classOf = ({ measure }: Metric): string =>
    isRanking(metric) && ![metric.measure, 'hr', 'ndcg'].includes(measure) ? 'wide-only' : '';
  const method = isRanking(metric) ? CANDIDATE_INFO[metric.candidates].method : '';
  return (
    <Table.ScrollContainer minWidth={0} type="native">
      <Table fz="sm" verticalSpacing={7} horizontalSpacing={7}>
        <Table.Thead>
          <Table.Tr>
            <Table.Th>Model</Table.Th>
            {columns.map((column) => (
              <Heading
                key={column.measure}
                className={classOf(column)}
                align="right"
                label={shortLabel(column)}
                about={`${metricName(column)}: ${MEASURE_INFO[column.measure].formula}. ${method}`}
              />
            ))}
            {isSwept && (
              <Heading
                align="right"
                label="Validation"
                about={`${metricLabel(TASK_METRICS[study.protocol.task].stopping)}. Choose settings by this column.`}
              />
            )}
            <Table.Th pl="xl" w="28%">
              <Tooltip label="Against the chosen model, or else the next simpler one. Paired by test user.">
                <span className="explained">
                  {isRanking(metric) ? 'Gain' : 'Change'} in {shortLabel(metric)}
                </span>
              </Tooltip>
            </Table.Th>
            <Heading label="Training" about="The epoch that validation chose, of those trained, and the run's time." />
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {rows.map((row) => (
            <Table.Tr key={row.model.key}>
              <Table.Td title={row.model.summary}>
                <ModelName model={row.model} />
              </Table.Td>
              {columns.map((column) => (
                <Score key={column.measure} row={row} rows={rows} metric={column} className={classOf(column)} />
              ))}
              {isSwept && (
                <Table.Td className="number" ta="right" c="dimmed">
                  {row.validation === null ? '–' : formatMetric(row.validation)}
                </Table.Td>
              )}
              <GainCell gain={gains.find(({ model }) => model.key === row.model.key)} />
              <Table.Td w="23%">
                <RunState
                  runs={study.runs.filter(
                    ({ id, role, model }) =>
                      row.runs.includes(id) ||
                      (role === 'trial' && model === row.model.name && row.model.links === 'real'),
                  )}
                  progress={progress}
                />
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Table.ScrollContainer>
  );
}
