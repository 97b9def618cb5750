import { Box, Button, Group, Menu, NavLink, RingProgress, ScrollArea, Text, UnstyledButton } from '@mantine/core';
import {
  IconAlertTriangle,
  IconArchive,
  IconChartBar,
  IconChevronDown,
  IconCpu,
  IconDatabase,
} from '@tabler/icons-react';
import { IconFiles, IconFlask, IconFolderOpen, IconList, IconPlayerPause } from '@tabler/icons-react';
import type { ReactElement } from 'react';
import { datasetLabel } from '../../core/data/dataset';
import { isActive, type StudyListing } from '../../core/studies/types';
import { VERSION } from '../../core/version';
import type { Overview } from '../../preload/contract';
import { useOpenDataset } from '../shared/actions';
import { Logo } from '../shared/labels';
import { useRoute } from '../shared/route';
import { ThemeSwitch } from './ThemeSwitch';

/** Studies under a dataset. The page of all studies has the rest. */
const MOST_LISTED = 8;

function OpenMenu(): ReactElement {
  const { mutate: open } = useOpenDataset();
  return (
    <Menu width="target" shadow="md">
      <Menu.Target>
        <Button
          variant="default"
          justify="space-between"
          fw={500}
          fullWidth
          rightSection={<IconChevronDown size={14} />}
        >
          Open a dataset
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Item leftSection={<IconFolderOpen size={16} />} onClick={() => open('folder')}>
          Folder…
        </Menu.Item>
        <Menu.Item leftSection={<IconFiles size={16} />} onClick={() => open('files')}>
          Files…
        </Menu.Item>
        <Menu.Item leftSection={<IconFlask size={16} />} onClick={() => open('sample')}>
          Synthetic sample
        </Menu.Item>
        <Menu.Divider />
        <Menu.Item leftSection={<IconArchive size={16} />} onClick={() => open('archive')}>
          A colleague's study…
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}

function StudyIcon({ status, done, runs }: StudyListing): ReactElement {
  // No spinner: without a GPU, drawing one takes processor time from the training.
  const sections = [{ value: (100 * done) / runs, color: 'indigo' }];
  if (isActive(status)) return <RingProgress size={20} thickness={3} m={-2.5} rootColor="gray.5" sections={sections} />;
  if (status === 'failed') return <IconAlertTriangle size={15} color="var(--mantine-color-red-text)" />;
  return status === 'done' ? <IconChartBar size={15} /> : <IconPlayerPause size={15} />;
}

function Contents({ datasets, studies }: Overview): ReactElement[] {
  const [route, go] = useRoute();
  const linkTo = (page: 'dataset' | 'study', id: string) =>
    ({
      component: 'button',
      noWrap: true,
      active: 'id' in route && route.id === id && (route.page === 'study') === (page === 'study'),
      onClick: () => go({ page, id }),
    }) as const;
  return datasets.map((dataset) => (
    <Box key={dataset.id} mb={6}>
      <NavLink
        {...linkTo('dataset', dataset.id)}
        label={datasetLabel(dataset)}
        fw={500}
        leftSection={<IconDatabase size={16} />}
      />
      <Box pl={14}>
        {studies
          .filter(({ datasetId }) => datasetId === dataset.id)
          .slice(0, MOST_LISTED)
          .map((study) => (
            <NavLink
              {...linkTo('study', study.id)}
              key={study.id}
              label={`${study.id}. ${study.name}`}
              description={`${study.task} · ${study.split}`}
              leftSection={<StudyIcon {...study} />}
            />
          ))}
      </Box>
    </Box>
  ));
}

export function Sidebar({ overview }: { overview?: Overview }): ReactElement {
  const [route, go] = useRoute();
  return (
    <nav className="sidebar">
      <Box p={14} pt={18}>
        <UnstyledButton mb={16} ml={2} onClick={() => go({ page: 'welcome' })}>
          <Group gap={10}>
            <Logo size={26} />
            <Text fw={650} fz={17}>
              Kith
            </Text>
          </Group>
        </UnstyledButton>
        <OpenMenu />
      </Box>
      <ScrollArea flex={1} px={10} scrollbars="y" styles={{ content: { display: 'block' } }}>
        {overview && overview.studies.length > 0 && (
          <NavLink
            component="button"
            label="All studies"
            fw={500}
            mb={6}
            leftSection={<IconList size={16} />}
            rightSection={
              <Text size="xs" c="dimmed">
                {overview.queue.isPaused ? 'paused' : overview.studies.length}
              </Text>
            }
            active={route.page === 'studies' || route.page === 'compare'}
            onClick={() => go({ page: 'studies' })}
          />
        )}
        {overview && <Contents {...overview} />}
        {overview?.datasets.length === 0 && (
          <Text size="xs" c="dimmed" px={6}>
            Your datasets and their studies will be listed here.
          </Text>
        )}
      </ScrollArea>
      <Box px={10}>
        <NavLink
          component="button"
          label="Devices"
          fw={500}
          leftSection={<IconCpu size={16} />}
          active={route.page === 'devices'}
          onClick={() => go({ page: 'devices' })}
        />
      </Box>
      <Group justify="space-between" p={14} pt={8}>
        <ThemeSwitch />
        <Text size="xs" c="dimmed">
          {VERSION}
        </Text>
      </Group>
    </nav>
  );
}
