import { Group, Progress, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { describeBackend } from '../../core/studies/describe';
import { describeProgress, fractionDone } from '../../core/studies/progress';
import { overallStatus, type Run, type StudyProgress } from '../../core/studies/types';
import { counted, formatSeconds } from '../../core/text';
import { StatusBadge } from '../shared/labels';

function describeFinished(runs: Run[]): string {
  const seconds = formatSeconds(runs.reduce((total, run) => total + run.seconds!.total, 0));
  const took = runs.every(({ isReused }) => isReused) ? 'reused' : seconds;
  const [{ bestEpoch, epochs }] = runs;
  if (runs.length > 1) return `${counted(runs.length, 'run')} · ${took}`;
  return bestEpoch === null ? took : `epoch ${bestEpoch} of ${epochs.length} · ${took}`;
}

/** Where one model's runs stand. */
export function RunState({ runs, progress }: { runs: Run[]; progress: StudyProgress | null }): ReactElement {
  const status = overallStatus(runs.map((run) => run.status));
  const done = runs.filter((run) => run.status === 'done').length;
  const live = runs.flatMap((run) => (run.status === 'running' && progress?.runs[run.id]) || []);
  const tally = runs.length > 1 ? `${done}/${runs.length} runs` : '';
  const fraction = live.reduce((total, run) => total + fractionDone(run), done) / runs.length;
  const words = status === 'done' ? [describeFinished(runs)] : [tally, live[0] && describeProgress(live[0])];
  const gpus = new Set(runs.flatMap(({ backend, device }) => (device && backend !== 'simd' ? backend : [])));
  return (
    <Group gap={8} wrap="nowrap">
      {live.length > 0 && <Progress value={100 * fraction} w={52} size="sm" flex="none" aria-label="Progress" />}
      {live.length === 0 && status !== 'done' && <StatusBadge status={status} />}
      <Text size="xs" c="dimmed" textWrap="nowrap" title={runs[0].device ? describeBackend(runs[0]) : undefined}>
        {[words.filter(Boolean).join(', '), ...gpus].filter(Boolean).join(' · ')}
      </Text>
    </Group>
  );
}
