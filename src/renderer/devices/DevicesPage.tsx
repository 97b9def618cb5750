import { Badge, Button, Code, Table } from '@mantine/core';
import { IconRefresh } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement, ReactNode } from 'react';
import { BACKEND_SUMMARIES, describeUse, type DeviceReport } from '../../core/devices/types';
import type { BackendName } from '../../core/engine/backend-names';
import { call } from '../shared/bridge';
import { Awaited, Page, Panel } from '../shared/layout';

/** Quoted words are commands. */
const withCommands = (text: string): ReactNode[] =>
  text.split('"').map((part, i) =>
    i % 2 ? (
      <Code key={i} style={{ whiteSpace: 'nowrap' }}>
        {part}
      </Code>
    ) : (
      part
    ),
  );

function BackendPanel({ name, report }: { name: BackendName; report: DeviceReport }): ReactElement {
  const { available, device, reason, fix } = report;
  const facts = {
    Device: device?.name,
    Memory: device?.memory,
    'By default': available && describeUse(name, device!),
    Missing: reason,
    'To fix': fix && withCommands(fix),
  };
  const status = <Badge color={available ? 'teal' : 'gray'}>{available ? 'Available' : 'Not available'}</Badge>;
  return (
    <Panel title={name} caption={BACKEND_SUMMARIES[name]} actions={status}>
      <Table withRowBorders={false} verticalSpacing={2} horizontalSpacing={0} highlightOnHover={false}>
        <Table.Tbody>
          {Object.entries(facts).map(
            ([label, value]) =>
              value && (
                <Table.Tr key={label}>
                  <Table.Th scope="row" w={96} fw={400} c="dimmed" style={{ verticalAlign: 'baseline' }}>
                    {label}
                  </Table.Th>
                  <Table.Td style={{ verticalAlign: 'baseline' }}>{value}</Table.Td>
                </Table.Tr>
              ),
          )}
        </Table.Tbody>
      </Table>
    </Panel>
  );
}

export function DevicesPage(): ReactElement {
  const query = useQuery({ queryKey: ['devices'], queryFn: () => call('surveyDevices'), staleTime: 'static' });
  const again = (
    <Button
      variant="default"
      leftSection={<IconRefresh size={16} />}
      loading={query.isFetching}
      onClick={() => void query.refetch()}
    >
      Check again
    </Button>
  );
  return (
    <Page
      title="Devices"
      caption="What Kith can train on. A GPU counts once it has passed a check of its arithmetic."
      actions={again}
    >
      {query.data ? (
        Object.entries(query.data).map(([name, report]) => (
          <BackendPanel key={name} name={name as BackendName} report={report} />
        ))
      ) : (
        <Awaited query={query} doing="Checking each backend" />
      )}
    </Page>
  );
}
