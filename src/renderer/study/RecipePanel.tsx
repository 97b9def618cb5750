import { Stack, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import type { Compared } from '../../core/studies/comparison';
import { describeBackends, describeChoices } from '../../core/studies/describe';
import { listed } from '../../core/text';
import { formatTime } from '../shared/labels';
import { Panel } from '../shared/layout';
import { useAnswer } from '../shared/queries';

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

export function RecipePanel({ study, comparison }: Compared): ReactElement {
  const { runs, protocol, dataset, created } = study;
  const settingsOf = (id: string): string[] =>
    Object.entries(runs.find((run) => run.id === id)!.settings).map(([key, value]) => `${key}=${value}`);
  const bySettings = Map.groupBy(comparison.rows, (row) => settingsOf(row.runs[0]).join(', '));
  const [version, backends] = [listed([...new Set(runs.map((run) => run.version))]), describeBackends(study)];
  const { data: recipe } = useAnswer('recipe', study.id);
  return (
    <Panel title="Recipe" caption="What it takes to get these numbers again.">
      <Stack gap={10}>
        <Entry
          label="Data"
          text={`Content hash ${dataset.id}, split ${protocol.split} with seed ${protocol.splitSeed}`}
        />
        {[...bySettings].map(
          ([text, rows]) =>
            text && (
              <Entry key={text} label={`Settings of ${listed(rows.map(({ model }) => model.label))}`} text={text} />
            ),
        )}
        <Entry label="Run" text={`Kith ${version}, started ${formatTime(created)}`} />
        {backends && <Entry label="Backend" text={[`${backends}.`, ...describeChoices(study)].join(' ')} />}
        {recipe && <Entry label="On the command line" text={recipe.command} />}
      </Stack>
    </Panel>
  );
}
