import { Button, Center, Menu, Text, useComputedColorScheme } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import { useMemo, type ReactElement } from 'react';
import { metricName } from '../../core/evaluation/metrics';
import { FIGURES, type FigureName, type ImageFormat } from '../../core/figures';
import { heightOf, type FigureData } from '../../core/figures/style';
import { useExport } from '../shared/actions';
import { call } from '../shared/bridge';
import { Panel } from '../shared/layout';
import { CHART_LOOKS } from '../theme';
import { Chart } from './Chart';

const HEIGHT = 300;

export function FigurePanel({ name, study, comparison }: FigureData & { name: FigureName }): ReactElement {
  const { title, caption, needs, build } = FIGURES[name];
  const look = CHART_LOOKS[useComputedColorScheme('light', { getInitialValueInEffect: false })];
  const option = useMemo(() => build({ study, comparison }, look), [build, study, comparison, look]);
  const { mutate: save } = useExport((format: ImageFormat) =>
    call('exportFigure', study.id, name, metricName(comparison.metric), format),
  );
  const menu = (
    <Menu position="bottom-end" shadow="md">
      <Menu.Target>
        <Button variant="default" size="compact-sm" fw={500} flex="none" leftSection={<IconDownload size={14} />}>
          Export
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Item onClick={() => save('svg')}>SVG, vector</Menu.Item>
        <Menu.Item onClick={() => save('png')}>PNG, 300 dpi</Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
  return (
    <Panel title={title} caption={caption} actions={option && menu}>
      {option ? (
        <Chart option={option} label={title} height={heightOf({ study, comparison }, HEIGHT)} />
      ) : (
        <Center h={HEIGHT}>
          <Text size="sm" c="dimmed" ta="center" maw={280}>
            This chart needs {needs}.
          </Text>
        </Center>
      )}
    </Panel>
  );
}
