import { Group, SegmentedControl, Text, Tooltip } from '@mantine/core';
import type { ReactElement } from 'react';
import { CANDIDATE_INFO, CANDIDATE_SETS, CUTOFFS, MEASURE_INFO, MEASURES } from '../../core/evaluation/metrics';
import { ERROR_MEASURES, isRanking, type Metric } from '../../core/evaluation/metrics';

function explained(label: string, explanation: string): ReactElement {
  return (
    <Tooltip label={explanation}>
      <span>{label}</span>
    </Tooltip>
  );
}

export function MetricPicker({
  metric,
  onChange,
}: {
  metric: Metric;
  onChange: (metric: Metric) => void;
}): ReactElement {
  const word = (text: string): ReactElement => (
    <Text size="xs" c="dimmed">
      {text}
    </Text>
  );
  const measures = <Name extends Metric['measure']>(
    names: readonly Name[],
    choose: (name: Name) => void,
  ): ReactElement => (
    <SegmentedControl
      size="xs"
      aria-label="Metric"
      value={metric.measure as Name}
      onChange={choose}
      data={names.map((value) => ({ value, label: explained(MEASURE_INFO[value].label, MEASURE_INFO[value].formula) }))}
    />
  );
  if (!isRanking(metric)) return measures(ERROR_MEASURES, (measure) => onChange({ measure }));
  return (
    <>
      {measures(MEASURES, (measure) => onChange({ ...metric, measure }))}
      {word('at')}
      <SegmentedControl
        size="xs"
        aria-label="Cut-off"
        value={String(metric.k)}
        onChange={(k) => onChange({ ...metric, k: Number(k) })}
        data={CUTOFFS.map(String)}
      />
      <Group gap={8} wrap="nowrap">
        {word('against')}
        <SegmentedControl
          size="xs"
          aria-label="Candidates"
          value={metric.candidates}
          onChange={(candidates) => onChange({ ...metric, candidates })}
          data={CANDIDATE_SETS.map((value) => ({
            value,
            label: explained(CANDIDATE_INFO[value].label, CANDIDATE_INFO[value].method),
          }))}
        />
      </Group>
    </>
  );
}
