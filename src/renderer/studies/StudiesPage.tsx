import { Anchor, Button, Checkbox, Pagination, Table, Text, TextInput } from '@mantine/core';
import { IconSearch } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { matches, type StudyListing } from '../../core/studies/types';
import { formatCount } from '../../core/text';
import type { Overview } from '../../preload/contract';
import { formatTime, StatusBadge } from '../shared/labels';
import { Page } from '../shared/layout';
import { catalogueQuery } from '../shared/queries';
import { useRoute } from '../shared/route';
import { QueuePanel } from './QueuePanel';

const PAGE_LENGTH = 20;

function Row({
  study,
  isChosen,
  toggle,
}: {
  study: StudyListing;
  isChosen: boolean;
  toggle: () => void;
}): ReactElement {
  const { id, name, annotation, datasetName, task, split, done, runs, status, created } = study;
  const [, go] = useRoute();
  return (
    <Table.Tr>
      <Table.Td w={32}>
        <Checkbox size="xs" aria-label={`Choose study ${id}`} checked={isChosen} onChange={toggle} />
      </Table.Td>
      <Table.Td maw={360}>
        <Anchor component="button" size="sm" ta="left" onClick={() => go({ page: 'study', id })}>
          {id}. {name}
        </Anchor>
        <Text size="xs" c="dimmed" truncate>
          {annotation}
        </Text>
      </Table.Td>
      <Table.Td>{datasetName}</Table.Td>
      <Table.Td>
        {task} · {split}
      </Table.Td>
      <Table.Td>
        {done}/{runs}
      </Table.Td>
      <Table.Td>
        <StatusBadge status={status} />
      </Table.Td>
      <Table.Td c="dimmed">{formatTime(created)}</Table.Td>
    </Table.Tr>
  );
}

export function StudiesPage({ studies, queue }: Omit<Overview, 'datasets'>): ReactElement {
  const [, go] = useRoute();
  // A comparison needs the models, so they load while the user is choosing.
  useQuery(catalogueQuery('ranking'));
  const [words, setWords] = useState('');
  const [wanted, setPage] = useState(1);
  const [chosen, setChosen] = useState<string[]>([]);
  const found = studies.filter((study) => matches(study, words));
  const pages = Math.ceil(found.length / PAGE_LENGTH);
  const page = Math.max(1, Math.min(wanted, pages));
  const actions = (
    <>
      <TextInput
        aria-label="Filter"
        placeholder="Name, note, model or dataset"
        w={260}
        leftSection={<IconSearch size={15} />}
        value={words}
        onChange={({ target }) => setWords(target.value)}
      />
      <Button disabled={chosen.length < 2} onClick={() => go({ page: 'compare', studies: chosen })}>
        Compare {chosen.length > 1 && chosen.length}
      </Button>
    </>
  );
  return (
    <Page
      title="All studies"
      caption={`${formatCount(found.length)} of ${formatCount(studies.length)}. Tick two or more to compare them.`}
      actions={actions}
    >
      <QueuePanel studies={studies} queue={queue} />
      <section className="panel" aria-label="Studies">
        <Table fz="sm" tabularNums>
          <Table.Thead>
            <Table.Tr>
              <Table.Td />
              {['Study', 'Dataset', 'Protocol', 'Runs', 'Status', 'Started'].map((label) => (
                <Table.Th key={label}>{label}</Table.Th>
              ))}
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {found.slice((page - 1) * PAGE_LENGTH, page * PAGE_LENGTH).map((study) => {
              const others = chosen.filter((id) => id !== study.id);
              const isChosen = others.length < chosen.length;
              return (
                <Row
                  key={study.id}
                  study={study}
                  isChosen={isChosen}
                  toggle={() => setChosen(isChosen ? others : [...others, study.id])}
                />
              );
            })}
          </Table.Tbody>
        </Table>
        <Pagination size="sm" mt="sm" hideWithOnePage total={pages} value={page} onChange={setPage} />
      </section>
    </Page>
  );
}
