import { Button, Menu } from '@mantine/core';
import { IconChevronDown } from '@tabler/icons-react';
import type { ReactElement } from 'react';
import type { TableFormat } from '../../core/report/table';
import type { View } from '../../core/studies/comparison';
import { usePaperFormat } from '../figure/paper-format';
import { useCopy, useExport } from '../shared/actions';
import { call } from '../shared/bridge';

const TABLES: Record<TableFormat, string> = { tex: 'LaTeX', md: 'Markdown', csv: 'CSV', xlsx: 'Excel' };

export function ExportMenu({ id, view }: { id: string; view: View }): ReactElement {
  const [{ size, width, font, dpi, source }] = usePaperFormat();
  const { mutate: write, isPending } = useExport((action: () => Promise<string | null>) => action());
  const copy = useCopy(() => call('renderTable', id, view, 'tex'));
  const item = (label: string, action: () => Promise<string | null>): ReactElement => (
    <Menu.Item key={label} onClick={() => write(action)}>
      {label}…
    </Menu.Item>
  );
  return (
    <Menu position="bottom-end" shadow="md">
      <Menu.Target>
        <Button variant="default" loading={isPending} rightSection={<IconChevronDown size={14} />}>
          Export study
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        {item('Bundle for a paper', () => call('exportBundle', id, view, { size, width, font, dpi, source }))}
        {item('Archive, with the data', () => call('exportArchive', id))}
        {item('Recipe as YAML', () => call('exportRecipe', id))}
        {item('Split', () => call('exportSplit', id))}
        <Menu.Divider />
        <Menu.Label>Table</Menu.Label>
        {Object.entries(TABLES).map(([format, label]) =>
          item(label, () => call('exportTable', id, view, format as TableFormat)),
        )}
        <Menu.Item onClick={() => copy.mutate()}>Copy as LaTeX</Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}
