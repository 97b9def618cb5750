import { Button, Text } from '@mantine/core';
import { IconBulb, IconPlayerPlay, IconPlayerStop, IconTopologyStar3 } from '@tabler/icons-react';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import type { View } from '../../core/studies/comparison';
import { describeTimeLeft } from '../../core/studies/progress';
import { isActive, studyStatus, type LiveStudy } from '../../core/studies/types';
import { useStartStudy } from '../shared/actions';
import { call } from '../shared/bridge';
import { catalogueQuery } from '../shared/queries';
import { useRoute } from '../shared/route';
import { ExportMenu } from './ExportMenu';
import { StudyMenu } from './StudyMenu';

/** The same study with two controls added. Its own runs are reused. */
function NetworkCheck({ study: { id, dataset, protocol, runs } }: { study: LiveStudy }): ReactElement | null {
  const { data: catalogue } = useQuery(catalogueQuery(protocol.task));
  const check = useStartStudy(async () => {
    const { request } = await call('recipe', id);
    return call('startStudy', dataset.id, { ...request, name: undefined, network: true });
  });
  const isSocial = catalogue?.models.some(
    ({ name, usesLinks }) => usesLinks && runs.some(({ model }) => model === name),
  );
  if (!isSocial || dataset.summary.links === 0 || runs.some(({ links }) => links !== 'real')) return null;
  return (
    <Button
      variant="default"
      leftSection={<IconTopologyStar3 size={16} />}
      loading={check.isPending}
      onClick={() => check.mutate()}
    >
      Does the network help?
    </Button>
  );
}

export function Actions({ study, view }: { study: LiveStudy; view: View }): ReactElement {
  const { id, progress } = study;
  const status = studyStatus(study);
  const cancel = useMutation({ mutationFn: () => call('cancelStudy', id), meta: { failure: 'It was not cancelled' } });
  const resume = useStartStudy(() => call('resumeStudy', id));
  const [, go] = useRoute();
  const finished = study.runs.filter((run) => run.status === 'done' && run.role !== 'trial' && run.links === 'real');
  const explained = finished.find(({ model }) => model === 'upsi') ?? finished.at(-1);
  return (
    <>
      {isActive(status) && (!progress || progress.secondsLeft !== null) && (
        <Text size="sm" c="dimmed" role="status">
          {!progress && 'Running in another Kith process'}
          {progress?.secondsLeft != null && describeTimeLeft(progress.secondsLeft)}
        </Text>
      )}
      {isActive(status) && progress && (
        <Button variant="default" leftSection={<IconPlayerStop size={16} />} onClick={() => cancel.mutate()}>
          Cancel
        </Button>
      )}
      {!isActive(status) && status !== 'done' && (
        <Button leftSection={<IconPlayerPlay size={16} />} loading={resume.isPending} onClick={() => resume.mutate()}>
          Resume
        </Button>
      )}
      {explained && (
        <Button
          variant="light"
          leftSection={<IconBulb size={16} />}
          onClick={() => go({ page: 'explain', id: study.dataset.id, run: explained.id })}
        >
          Recommendations
        </Button>
      )}
      {status === 'done' && <NetworkCheck study={study} />}
      <ExportMenu id={id} view={view} />
      <StudyMenu study={study} />
    </>
  );
}
