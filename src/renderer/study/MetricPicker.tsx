import { Group, SegmentedControl, Text, Tooltip } from '@mantine/core';
import type { ReactElement } from 'react';
import { CANDIDATE_INFO, CANDIDATE_SETS, CUTOFFS, MEASURE_INFO, MEASURES } from '../../core/evaluation/metrics';
import type { Metric } from '../../core/evaluation/metrics';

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
  return (
    <Group gap={8} justify="flex-end">
      <SegmentedControl
        size="xs"
        aria-label="Metric"
        value={metric.measure}
        onChange={(measure) => onChange({ ...metric, measure })}
        data={MEASURES.map((value) => ({
          value,
          label: explained(MEASURE_INFO[value].label, MEASURE_INFO[value].formula),
        }))}
      />
      {word('at')}
      <SegmentedControl
        size="xs"
        aria-label="Cut-off"
        value={String(metric.k)}
        onChange={(k) => onChange({ ...metric, k: Number(k) })}
        data={CUTOFFS.map(String)}
      />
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
  );
}
