import { Stack, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import type { FigureData } from '../../core/figures/style';
import { describePublished } from '../../core/studies/describe';
import { listed } from '../../core/text';
import { formatTime } from '../shared/labels';
import { Panel } from '../shared/layout';

function Entry({ label, text }: { label: string; text: string }): ReactElement {
  return (
    <div>
      <Text size="xs" c="dimmed">
        {label}
      </Text>
      <Text size="sm">{text}</Text>
    </div>
  );
}

const distinct = (values: string[]): string => listed([...new Set(values)]);

export function RecipePanel({ study, comparison }: FigureData): ReactElement {
  const { runs, protocol, dataset, created } = study;
  const uses = comparison.rows.flatMap(({ model }) =>
    Object.entries(runs.find((run) => run.model === model.name)!.settings).map(([key, value]) => ({
      model: model.label,
      setting: `${key}=${value}`,
    })),
  );
  // Each setting stands once, under the models that share it.
  const byModels = Map.groupBy(
    Map.groupBy(uses, ({ setting }) => setting),
    ([, group]) => listed(group.map(({ model }) => model)),
  );
  const [version, backend] = [distinct(runs.map((run) => run.version)), distinct(runs.map((run) => run.backend))];
  const { published } = comparison;
  return (
    <Panel title="Recipe" caption="What it takes to get these numbers again.">
      <Stack gap={10}>
        <Entry
          label="Data"
          text={`Content hash ${dataset.id}, split ${protocol.split} with seed ${protocol.splitSeed}`}
        />
        {[...byModels].map(([models, settings]) => (
          <Entry key={models} label={`Settings of ${models}`} text={settings.map(([setting]) => setting).join(', ')} />
        ))}
        <Entry label="Run" text={`Kith ${version} on the ${backend} backend, started ${formatTime(created)}`} />
        {published && <Entry label={published.label} text={`${describePublished(comparison)}. ${published.caveat}`} />}
      </Stack>
    </Panel>
  );
}
