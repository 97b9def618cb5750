import { useMemo } from 'react';
import type { DatasetInfo } from '../../core/data/dataset';
import type { ProtocolRequest, Task } from '../../core/data/protocol';
import type { Catalogue } from '../../core/studies/catalogue';
import type { StudyRequest } from '../../core/studies/types';
import { useStored } from '../shared/stored';

export const TYPING_MILLISECONDS = 250;

/** The form as typed. Empty text stands for a default. */
export interface Draft {
  task: Task;
  splitKind: string;
  shares: string;
  folds: string;
  splitSeed: string;
  fullUsers: string;
  seeds: string;
  minRating: string;
  core: string;
  linkedOnly: boolean;
  name: string;
  preset: string;
  search: string;
  network: boolean;
  backend: string;
  models: string[];
  /** By "MODEL.KEY". Several values with spaces between them are a sweep. */
  settings: Record<string, string>;
}

const BLANK: Draft = {
  task: 'ranking',
  splitKind: 'random',
  shares: '80/10/10',
  folds: '5',
  splitSeed: '0',
  fullUsers: '',
  seeds: '1',
  minRating: '',
  core: '',
  linkedOnly: false,
  name: '',
  preset: '',
  search: '',
  network: false,
  backend: 'auto',
  models: ['upsi', 'hgath'],
  settings: {},
};

const number = (text: string): number | undefined => (text === '' ? undefined : Number(text));

export const hasShares = (splitKind: string): boolean => !['leave-one-out', 'given', 'kfold'].includes(splitKind);

export function protocolRequestOf(draft: Draft): ProtocolRequest {
  const { task, splitKind, linkedOnly } = draft;
  const detail = splitKind === 'kfold' ? `:${draft.folds}` : hasShares(splitKind) ? `:${draft.shares}` : '';
  const [splitSeed, minRating] = [number(draft.splitSeed), number(draft.minRating)];
  return { task, split: splitKind + detail, splitSeed, minRating, core: number(draft.core) || undefined, linkedOnly };
}

/** What was typed for a model or a setting outside the task is kept in the draft, but not asked for. */
export function requestOf(draft: Draft, catalogue: Catalogue): StudyRequest {
  const models = catalogue.models.filter(({ name }) => draft.models.includes(name));
  const keys = models.flatMap(({ name, settings }) => settings.map((setting) => `${name}.${setting.name}`));
  const given = keys.filter((key) => draft.settings[key]?.trim()).map((key) => `${key}=${draft.settings[key].trim()}`);
  return {
    ...protocolRequestOf(draft),
    name: draft.name.trim() || undefined,
    preset: draft.preset || undefined,
    search: number(draft.search) || undefined,
    network: draft.network || undefined,
    backend: draft.backend === 'auto' ? undefined : draft.backend,
    seeds: number(draft.seeds),
    fullUsers: number(draft.fullUsers) || undefined,
    models: models.map(({ name }) => name),
    settings: given.filter((text) => !/\s/.test(text)),
    sweeps: given.filter((text) => /\s/.test(text)),
  };
}

/** Of a request that is spelt out, with each setting under its model. */
export function draftOf(request: StudyRequest): Draft {
  const { models, name = '', preset = '', network = false, linkedOnly = false, settings = [], sweeps = [] } = request;
  const [splitKind, detail] = request.split!.split(':');
  const typed = (['splitSeed', 'fullUsers', 'seeds', 'minRating', 'core', 'search'] as const).map((key) => [
    key,
    String(request[key] ?? ''),
  ]);
  return {
    ...BLANK,
    ...(Object.fromEntries(typed) as Partial<Draft>),
    ...(detail && { [splitKind === 'kfold' ? 'folds' : 'shares']: detail }),
    ...{ task: request.task as Task, splitKind, models, name, preset, network, linkedOnly },
    backend: request.backend?.toLowerCase() ?? 'auto',
    settings: Object.fromEntries(
      [...settings, ...sweeps].map((text) => text.replaceAll(',', ' ').split('=') as [string, string]),
    ),
  };
}

export interface DraftProps {
  draft: Draft;
  change: (changes: Partial<Draft>) => void;
}

/** Remembered for each dataset. Its page and the form share it. */
export function useDraft({ id, summary }: DatasetInfo): DraftProps & { reset: () => void } {
  const blank = summary.givenSplit ? { ...BLANK, splitKind: 'given' } : BLANK;
  const [stored, setDraft] = useStored<Partial<Draft>>(`draft ${id}`, blank);
  const draft = useMemo(() => ({ ...BLANK, ...stored }), [stored]);
  // With other models it is no longer the paper's experiment.
  const change = (changes: Partial<Draft>): void =>
    setDraft({ ...draft, ...(changes.models && { preset: '' }), ...changes });
  return { draft, change, reset: () => setDraft(blank) };
}
