import { Alert, Group, Loader, Stack, Tabs, Text, Title } from '@mantine/core';
import { IconAlertTriangle, IconInfoCircle } from '@tabler/icons-react';
import { Suspense, type ReactElement, type ReactNode } from 'react';

interface Headed {
  title: string;
  caption?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

export function Page({ title, badge, caption, actions, children }: Headed & { badge?: ReactNode }): ReactElement {
  return (
    <Stack gap={14} px={28} py={22} maw={1400} mx="auto">
      <Group justify="space-between" align="flex-start">
        <Stack gap={2} miw={0} flex="1 1 440px">
          <Group gap="sm" wrap="nowrap">
            <Title order={1} fz={22} lineClamp={1}>
              {title}
            </Title>
            {badge}
          </Group>
          <Text size="sm" c="dimmed">
            {caption}
          </Text>
        </Stack>
        <Group gap="xs" wrap="nowrap" flex="none">
          {actions}
        </Group>
      </Group>
      {children}
    </Stack>
  );
}

export function Panel({ title, caption, actions, children }: Headed): ReactElement {
  return (
    <section className="panel" aria-label={title}>
      <Group justify="space-between" align="flex-start" gap="6px 16px" mb={8}>
        <div style={{ flex: '1 1 150px' }}>
          <Title order={2} fz="md">
            {title}
          </Title>
          <Text size="xs" c="dimmed">
            {caption}
          </Text>
        </div>
        {actions}
      </Group>
      {children}
    </section>
  );
}

/** It becomes part of an element's id. */
const idOf = (name: string): string => name.replaceAll(' ', '-');

/** Tabs by their names. Only the open one is built. */
export function Sections({ sections }: { sections: Record<string, ReactNode> }): ReactElement {
  const names = Object.keys(sections);
  return (
    <Tabs defaultValue={idOf(names[0])} keepMounted={false}>
      <Tabs.List mb={14}>
        {names.map((name) => (
          <Tabs.Tab key={name} value={idOf(name)}>
            {name}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      {names.map((name) => (
        <Tabs.Panel key={name} value={idOf(name)}>
          <Suspense>{sections[name]}</Suspense>
        </Tabs.Panel>
      ))}
    </Tabs>
  );
}

/** Stands in for an answer that has not come, or says why none will. */
export function Awaited({ query: { error }, doing }: { query: { error: Error | null }; doing: string }): ReactElement {
  if (error) return <Notes notes={[error.message]} color="red" />;
  return (
    <Group justify="center" gap="sm" py={48}>
      <Loader size="xs" />
      <Text size="sm" c="dimmed">
        {doing}…
      </Text>
    </Group>
  );
}

export function Notes({
  notes,
  color = 'yellow',
  role = 'note',
}: {
  notes: string[];
  color?: string;
  role?: 'note' | 'alert';
}): ReactElement | null {
  if (notes.length === 0) return null;
  const Icon = role === 'alert' ? IconAlertTriangle : IconInfoCircle;
  return (
    <Alert color={color} icon={<Icon size={18} />} py="xs" role={role} flex="none">
      {notes.map((note) => (
        <Text key={note} size="sm">
          {note}
        </Text>
      ))}
    </Alert>
  );
}
