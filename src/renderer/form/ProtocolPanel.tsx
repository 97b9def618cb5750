import { Checkbox, NumberInput, SegmentedControl, Select, SimpleGrid, Stack, Text, TextInput } from '@mantine/core';
import type { ReactElement } from 'react';
import type { DatasetSummary } from '../../core/data/dataset';
import { FULL_USERS } from '../../core/data/protocol';
import { Panel } from '../shared/layout';
import { hasShares, type Draft, type DraftProps } from './draft';

const TASK_LINES: Record<Draft['task'], string> = {
  ranking: 'Which items will a user choose? Scored by HR, NDCG and the like, beside popularity.',
  rating: 'How will a user rate an item? Scored by RMSE and MAE, beside the biases.',
};

const BACKENDS = [
  { value: 'auto', label: 'The fastest' },
  { value: 'simd', label: 'CPU (simd)' },
  { value: 'cuda', label: 'GPU (cuda)' },
  { value: 'webgpu', label: 'GPU (webgpu)' },
];

export function ProtocolPanel({ draft, change, summary }: DraftProps & { summary: DatasetSummary }): ReactElement {
  const hasRatings = summary.ratingMin !== null;
  const splits = [
    { value: 'random', label: 'Random' },
    { value: 'temporal', label: summary.hasTime ? 'Temporal' : 'Temporal (needs times)', disabled: !summary.hasTime },
    { value: 'per-user', label: 'Within each user' },
    { value: 'leave-one-out', label: 'Leave one out' },
    { value: 'kfold', label: 'K folds' },
    ...(summary.givenSplit ? [{ value: 'given', label: 'As in the files' }] : []),
  ];
  const count = (
    label: string,
    key: 'folds' | 'splitSeed' | 'seeds' | 'core' | 'search' | 'fullUsers',
    placeholder?: string,
  ): ReactElement => (
    <NumberInput
      label={label}
      placeholder={placeholder}
      allowDecimal={false}
      allowNegative={false}
      value={draft[key]}
      onChange={(value) => change({ [key]: String(value) })}
    />
  );
  return (
    <Panel title="Protocol" caption="Numbers compare only within one.">
      <Stack gap="sm">
        <div>
          <SegmentedControl
            fullWidth
            aria-label="Task"
            value={draft.task}
            onChange={(task) => change({ task })}
            data={[
              { value: 'ranking', label: 'Ranking' },
              { value: 'rating', label: hasRatings ? 'Rating' : 'Rating (none here)', disabled: !hasRatings },
            ]}
          />
          <Text size="xs" c="dimmed" mt={6}>
            {TASK_LINES[draft.task]}
          </Text>
        </div>
        <SimpleGrid cols={2} spacing="sm" verticalSpacing={8}>
          <Select
            label="Split"
            data={splits}
            value={draft.splitKind}
            onChange={(value) => change({ splitKind: value! })}
          />
          {draft.splitKind === 'kfold' ? (
            count('Folds', 'folds')
          ) : (
            <TextInput
              label="Train/validation/test"
              disabled={!hasShares(draft.splitKind)}
              value={draft.shares}
              onChange={({ target }) => change({ shares: target.value })}
            />
          )}
          {count('Split seed', 'splitSeed', '0')}
          {count('Seeds of each model', 'seeds', '1')}
          <NumberInput
            label="Minimum rating"
            placeholder="Any"
            disabled={!hasRatings}
            value={draft.minRating}
            onChange={(value) => change({ minRating: value === '-' ? '' : String(value) })}
          />
          {count('K-core', 'core', 'Off')}
          {draft.task === 'ranking' &&
            (summary.users > FULL_USERS || draft.fullUsers) &&
            count('Users ranked in full', 'fullUsers', String(FULL_USERS))}
          {count('Search trials', 'search', 'Off')}
          <Select
            label="Train on"
            data={BACKENDS}
            value={draft.backend}
            onChange={(value) => change({ backend: value! })}
          />
          <TextInput
            label="Name"
            placeholder="Automatic"
            value={draft.name}
            onChange={({ target }) => change({ name: target.value })}
          />
        </SimpleGrid>
        <Checkbox
          label="Only users with a link"
          disabled={summary.links === 0}
          checked={draft.linkedOnly}
          onChange={({ target }) => change({ linkedOnly: target.checked })}
        />
        <Checkbox
          label="Also with links removed, and shuffled"
          disabled={summary.links === 0}
          checked={draft.network}
          onChange={({ target }) => change({ network: target.checked })}
        />
      </Stack>
    </Panel>
  );
}
