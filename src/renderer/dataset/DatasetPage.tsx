import { Anchor, Button, SimpleGrid, Table, Text } from '@mantine/core';
import { IconPlus } from '@tabler/icons-react';
import type { ReactElement } from 'react';
import type { DatasetInfo, DatasetSummary } from '../../core/data/dataset';
import { describeDataset, describeFile } from '../../core/data/describe';
import type { StudyListing } from '../../core/studies/types';
import { formatTime, StatusBadge, SyntheticBadge } from '../shared/labels';
import { Notes, Page, Panel } from '../shared/layout';
import { useRoute } from '../shared/route';
import { AblationPanel } from './AblationPanel';

function Facts({ summary }: { summary: DatasetSummary }): ReactElement {
  return (
    <SimpleGrid type="container" cols={{ base: 3, '1000px': 6 }} spacing={10}>
      {describeDataset(summary).map(({ label, value, detail }) => (
        <div key={label} className="panel" role="group" aria-label={label}>
          <Text size="xs" c="dimmed">
            {label}
          </Text>
          <Text fz={21} fw={600}>
            {value}
          </Text>
          <Text size="xs" c="dimmed">
            {detail}
          </Text>
        </div>
      ))}
    </SimpleGrid>
  );
}

function Studies({ studies }: { studies: StudyListing[] }): ReactElement {
  const [, go] = useRoute();
  const body = studies.map(({ id, name, task, split, done, runs, status, created }) => [
    <Anchor key="name" component="button" size="sm" ta="left" onClick={() => go({ page: 'study', id })}>
      {id}. {name}
    </Anchor>,
    task,
    split,
    `${done} of ${runs}`,
    formatTime(created),
    <StatusBadge key="status" status={status} />,
  ]);
  return (
    <Panel title="Studies">
      <Table fz="sm" data={{ head: ['Study', 'Task', 'Split', 'Runs done', 'Started', 'Status'], body }} />
    </Panel>
  );
}

export function DatasetPage({ dataset, studies }: { dataset: DatasetInfo; studies: StudyListing[] }): ReactElement {
  const { id, name, synthetic, summary } = dataset;
  const [, go] = useRoute();
  const files = { head: ['File', 'Holds', 'Rows', 'Columns, in order'], body: summary.files.map(describeFile) };
  return (
    <Page
      title={name}
      badge={synthetic && <SyntheticBadge />}
      caption={`Dataset · content hash ${id}`}
      actions={
        <Button variant="light" leftSection={<IconPlus size={16} />} onClick={() => go({ page: 'form', id })}>
          New study
        </Button>
      }
    >
      <Facts summary={summary} />
      <Notes notes={summary.warnings} />
      <AblationPanel dataset={dataset} />
      {studies.length > 0 && <Studies studies={studies} />}
      <Panel title="Files" caption="How each file was read. The workspace holds a copy of the data.">
        <Table fz="sm" data={files} />
      </Panel>
    </Page>
  );
}
