import { Alert, Group, Stack, Text, Title } from '@mantine/core';
import { IconInfoCircle } from '@tabler/icons-react';
import type { ReactElement, ReactNode } from 'react';

interface Headed {
  title: string;
  caption?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

export function Page({ title, badge, caption, actions, children }: Headed & { badge?: ReactNode }): ReactElement {
  return (
    <Stack gap={14} px={28} py={22} maw={1400} mx="auto">
      <Group justify="space-between" wrap="nowrap" align="flex-start">
        <Stack gap={2} miw={0}>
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
      <Group justify="space-between" wrap="nowrap" align="flex-start" mb={8}>
        <div>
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

export function Notes({ notes, color = 'yellow' }: { notes: string[]; color?: string }): ReactElement | null {
  if (notes.length === 0) return null;
  return (
    <Alert color={color} icon={<IconInfoCircle size={18} />} py="xs" role="note">
      {notes.map((note) => (
        <Text key={note} size="sm">
          {note}
        </Text>
      ))}
    </Alert>
  );
}
