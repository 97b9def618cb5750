import {
  ActionIcon,
  Anchor,
  Button,
  Divider,
  Group,
  Loader,
  SegmentedControl,
  Stack,
  Text,
  Title,
} from '@mantine/core';
import { useHotkeys, useStateHistory } from '@mantine/hooks';
import { IconArrowLeft, IconArrowRight } from '@tabler/icons-react';
import { useRef, useState, type ReactElement } from 'react';
import { datasetLabel, type DatasetInfo } from '../../core/data/dataset';
import { drawnNodes } from '../../core/explore/drawing';
import {
  notesOf,
  sameHyperedge,
  type Focus,
  type GraphQuery,
  type HyperedgeKey,
  type Scene,
  type SceneNode,
} from '../../core/explore/scene';
import { Awaited } from '../shared/layout';
import { useAnswer, useAnswerIf } from '../shared/queries';
import { useRoute } from '../shared/route';
import { Search } from '../shared/Search';
import { GraphView, Legend } from './GraphView';
import { HyperedgePanel, Matrix } from './Hyperedges';
import { Options } from './Options';
import { SceneExport } from './SceneExport';
import { ViewSwitch } from './ViewSwitch';

/** The drawn nodes as links, so that the graph can be walked by keyboard too. */
function NodeList({ scene, onOpen }: { scene: Scene; onOpen: (node: SceneNode) => void }): ReactElement {
  return (
    <Group gap="0 10px" role="group" aria-label="Drawn">
      {drawnNodes(scene).map((node) => (
        <Anchor key={node.key} component="button" size="xs" onClick={() => onOpen(node)}>
          {node.kind === 'community' ? `Community ${node.id}` : node.label}
        </Anchor>
      ))}
    </Group>
  );
}

export function ExplorerPage({
  dataset,
  start,
  run: firstRun,
}: {
  dataset: DatasetInfo;
  start?: Focus;
  run?: string;
}): ReactElement {
  const [, go] = useRoute();
  const [place, places, trail] = useStateHistory<Pick<GraphQuery, 'focus' | 'amount'>>({
    focus: start ?? { kind: 'overview' },
  });
  const [options, setOptions] = useState<Omit<GraphQuery, 'focus'>>({ run: firstRun });
  const [selected, select] = useState<HyperedgeKey>();
  const [shape, setShape] = useState<'hulls' | 'matrix' | 'both'>('both');
  const { focus, amount = 1 } = place;
  const query = { ...options, ...place };
  const answer = useAnswer('explore', dataset.id, query);
  const scene = answer.data;
  const moved = useRef<{ of?: Scene; scene: Scene }>(undefined);
  useHotkeys([
    ['alt+ArrowLeft', () => places.back()],
    ['alt+ArrowRight', () => places.forward()],
  ]);

  const visit = (next: Focus): void => {
    select(undefined);
    places.set({ focus: next });
  };
  const openUser = (id: string): void => visit({ kind: focus.kind === 'hyperedges' ? 'hyperedges' : 'user', id });
  const open = ({ kind, id }: SceneNode): void => (kind === 'user' ? openUser(id) : visit({ kind, id }));
  const choose = (key?: HyperedgeKey): void => select(key && { channel: key.channel, centre: key.centre });
  const hasHulls = (scene?.hulls.length ?? 0) > 0;
  // One that is chosen in the matrix alone gets the graph to itself.
  const isBeyond = scene?.hulls.some((hull) => !hull.isDrawn && sameHyperedge(hull, selected)) ? selected : undefined;
  const alone = useAnswerIf(isBeyond !== undefined, 'explore', dataset.id, { ...query, only: isBeyond });
  const shown = (isBeyond && alone.data) || scene;
  const selecting = scene && { scene, selected, onSelect: choose, onOpen: openUser };

  return (
    <div className="explorer">
      <Group gap={8}>
        <Group gap={8} wrap="nowrap" flex="1 1 440px" miw={0}>
          <ActionIcon.Group>
            <ActionIcon
              variant="default"
              size={30}
              aria-label="Back"
              disabled={trail.current === 0}
              onClick={() => places.back()}
            >
              <IconArrowLeft size={16} />
            </ActionIcon>
            <ActionIcon
              variant="default"
              size={30}
              aria-label="Forward"
              disabled={trail.current === trail.history.length - 1}
              onClick={() => places.forward()}
            >
              <IconArrowRight size={16} />
            </ActionIcon>
          </ActionIcon.Group>
          <Anchor
            component="button"
            size="sm"
            className="clipped"
            maw={180}
            onClick={() => go({ page: 'dataset', id: dataset.id })}
          >
            {datasetLabel(dataset)}
          </Anchor>
          {focus.kind !== 'overview' && (
            <>
              <Text c="dimmed">/</Text>
              <Anchor component="button" size="sm" flex="none" onClick={() => visit({ kind: 'overview' })}>
                Communities
              </Anchor>
            </>
          )}
          <Text c="dimmed">/</Text>
          <Title order={1} fz={17} className="clipped">
            {scene?.title ?? 'Graph'}
          </Title>
          {answer.isFetching && scene && <Loader size={14} aria-label="Drawing" />}
        </Group>
        <Group ml="auto" gap={8} wrap="nowrap">
          <Search
            dataset={dataset.id}
            among={['users', 'items']}
            label="Find a user or item"
            width={210}
            onPick={(id, of) => (of === 'users' ? openUser(id) : visit({ kind: 'item', id }))}
          />
          {shown && (
            <SceneExport
              sceneNow={() => (moved.current?.of === shown ? moved.current.scene : shown)}
              hasMatrix={hasHulls}
              source={datasetLabel(dataset)}
              selected={selected}
            />
          )}
        </Group>
      </Group>

      <section className="panel stage" aria-label="Graph">
        {shown && selecting ? (
          <>
            <div className="views">
              {(!hasHulls || shape !== 'matrix') && (
                <GraphView
                  scene={shown}
                  onMove={(next) => (moved.current = { of: shown, scene: next })}
                  onOpen={open}
                  selected={selected}
                  onSelect={choose}
                />
              )}
              {hasHulls && shape !== 'hulls' && <Matrix {...selecting} />}
            </div>
            <Legend legend={shown.legend} />
            <Group wrap="nowrap" gap="sm" align="flex-end">
              <Text size="xs" c="dimmed" flex={1} role="status">
                {notesOf(selecting.scene, hasHulls && shape === 'matrix').join(' ')}
              </Text>
              {selecting.scene.canExpand && (
                <Button
                  variant="light"
                  size="compact-xs"
                  flex="none"
                  onClick={() => places.set({ focus, amount: 2 * amount })}
                >
                  Show more
                </Button>
              )}
            </Group>
          </>
        ) : (
          <Awaited query={answer} doing="Drawing" />
        )}
      </section>

      <Stack className="panel side" gap={10}>
        {(focus.kind === 'user' || focus.kind === 'hyperedges') && (
          <ViewSwitch value={focus.kind} onChange={(kind) => visit({ kind, id: focus.id })} />
        )}
        {hasHulls && (
          <SegmentedControl
            size="xs"
            flex="none"
            aria-label="Shape"
            value={shape}
            onChange={setShape}
            data={[
              { value: 'hulls', label: 'Hulls' },
              { value: 'both', label: 'Both' },
              { value: 'matrix', label: 'Matrix' },
            ]}
          />
        )}
        <Options dataset={dataset.id} query={query} change={(changes) => setOptions({ ...options, ...changes })} />
        {options.run && (focus.kind === 'user' || focus.kind === 'hyperedges') && (
          <Button
            variant="light"
            size="xs"
            flex="none"
            onClick={() => go({ page: 'explain', id: dataset.id, run: options.run!, user: focus.id })}
          >
            This user's recommendations
          </Button>
        )}
        <Divider color="var(--rule)" />
        {selecting && hasHulls && focus.kind === 'hyperedges' ? (
          <HyperedgePanel {...selecting} dataset={dataset.id} user={focus.id} run={options.run} />
        ) : (
          <>
            <Text size="xs" c="dimmed">
              Click a node to open it, or hover for its figures. Drag and scroll to move and zoom.
            </Text>
            {scene && <NodeList scene={scene} onOpen={open} />}
          </>
        )}
      </Stack>
    </div>
  );
}
