import { Button, Group, Select, Text, Tooltip } from '@mantine/core';
import { IconPlayerStop, IconTableExport, IconTopologyStar3 } from '@tabler/icons-react';
import { useEffect, useState, type ReactElement } from 'react';
import type { DatasetInfo } from '../../core/data/dataset';
import type { Suggestion } from '../../core/explain/types';
import { ABLATION_LINE_UP } from '../../core/studies/presets';
import { describeProtocol, runLabel } from '../../core/studies/describe';
import { formatShare } from '../../core/text';
import { useExport } from '../shared/actions';
import { call } from '../shared/bridge';
import { Awaited, Page, Sections } from '../shared/layout';
import { useAnswer } from '../shared/queries';
import { useRoute } from '../shared/route';
import { RunPicker } from '../shared/RunPicker';
import { Search } from '../shared/Search';
import { UserView } from './UserView';
import { Variants } from './Variants';

const SUGGESTED: Record<Suggestion['kind'], string> = {
  best: 'Best',
  worst: 'Worst',
  cold: 'Cold',
  influenced: 'Most influenced',
};

function ExportAll({ run, top }: { run: string; top: number }): ReactElement {
  const [fraction, setFraction] = useState(0);
  const { mutate, isPending } = useExport(() => call('exportRecommendations', run, top).finally(() => setFraction(0)));
  useEffect(() => window.kith.onNotice((notice) => notice.kind === 'exporting' && setFraction(notice.fraction)), []);
  const Icon = isPending ? IconPlayerStop : IconTableExport;
  return (
    <Button
      variant="default"
      leftSection={<Icon size={16} />}
      onClick={() => (isPending ? void call('cancelExport') : mutate())}
    >
      {isPending ? `Cancel at ${formatShare(fraction)}` : "Export everyone's"}
    </Button>
  );
}

export function ExplainPage({
  dataset,
  run,
  user: chosen,
}: {
  dataset: DatasetInfo;
  run: string;
  user?: string;
}): ReactElement {
  const [, go] = useRoute();
  const [top, setTop] = useState(10);
  const { data: study, error } = useAnswer('studyOfRun', run);
  const suggestions = useAnswer('suggest', run);
  const user = chosen ?? (suggestions.data?.find(({ kind }) => kind === 'influenced') ?? suggestions.data?.[0])?.user;
  const show = (changes: { run?: string; user?: string }): void =>
    go({ page: 'explain', id: dataset.id, run, user, ...changes });
  if (!study) return <Awaited query={{ error }} doing="Loading the run" />;

  const own = study.runs.find(({ id }) => id === run)!;
  const source = `${runLabel(own, study)} · ${describeProtocol(study)}`;
  const view =
    user === undefined ? (
      <Awaited query={suggestions} doing="Loading the run" />
    ) : (
      <UserView key={`${run} ${user}`} dataset={dataset.id} run={run} user={user} top={top} source={source} />
    );
  const isVariant = (model: string): boolean => ABLATION_LINE_UP.includes(model);
  const hasVariants =
    user !== undefined &&
    isVariant(own.model) &&
    study.runs.some(({ model, status }) => status === 'done' && model !== own.model && isVariant(model));
  const actions = (
    <>
      <Button
        variant="default"
        disabled={user === undefined}
        leftSection={<IconTopologyStar3 size={16} />}
        onClick={() => go({ page: 'explore', id: dataset.id, focus: { kind: 'user', id: user! }, run })}
      >
        Explore
      </Button>
      <ExportAll run={run} top={top} />
    </>
  );
  return (
    <Page
      title={user === undefined ? 'Recommendations' : `User ${user}`}
      caption={`Study ${study.id} · ${describeProtocol(study)}`}
      actions={actions}
    >
      <Group gap={8}>
        <RunPicker dataset={dataset.id} study={study.id} value={run} onChange={(next) => show({ run: next })} />
        <Select
          size="xs"
          w={92}
          aria-label="List length"
          data={[5, 10, 20, 50].map((length) => ({ value: String(length), label: `Top ${length}` }))}
          value={String(top)}
          onChange={(value) => setTop(Number(value))}
        />
        <Search
          dataset={dataset.id}
          among={['users']}
          label="Find a user"
          width={170}
          onPick={(id) => show({ user: id })}
        />
        <Group gap={8} wrap="nowrap">
          <Text size="xs" c="dimmed" ml={4}>
            Suggested
          </Text>
          {suggestions.data?.map(({ kind, user: id, reason }) => (
            <Tooltip key={kind} label={`User ${id}: ${reason}`}>
              <Button variant={id === user ? 'light' : 'default'} size="xs" fw={500} onClick={() => show({ user: id })}>
                {SUGGESTED[kind]}
              </Button>
            </Tooltip>
          ))}
        </Group>
      </Group>
      {hasVariants ? (
        <Sections sections={{ Reasons: view, 'UP to UPSI': <Variants run={run} asked={{ user, top }} /> }} />
      ) : (
        view
      )}
    </Page>
  );
}
