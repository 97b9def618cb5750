import type { Task } from '../../core/data/protocol';
import type { Catalogue } from '../../core/studies/catalogue';
import type { StudyRequest } from '../../core/studies/types';

/** The form as typed. Empty text stands for a default. */
export interface Draft {
  task: Task;
  splitKind: string;
  shares: string;
  folds: string;
  splitSeed: string;
  seeds: string;
  minRating: string;
  core: string;
  linkedOnly: boolean;
  models: string[];
  /** By "MODEL.KEY". */
  settings: Record<string, string>;
}

export const BLANK: Draft = {
  task: 'ranking',
  splitKind: 'random',
  shares: '80/10/10',
  folds: '5',
  splitSeed: '0',
  seeds: '1',
  minRating: '',
  core: '',
  linkedOnly: false,
  models: ['upsi', 'hgath'],
  settings: {},
};

/** What was typed for a model or a setting outside the task is kept in the draft, but not asked for. */
export function requestOf(draft: Draft, catalogue: Catalogue): StudyRequest {
  const { task, splitKind, linkedOnly } = draft;
  const number = (text: string): number | undefined => (text === '' ? undefined : Number(text));
  const models = catalogue.models.filter(({ name }) => draft.models.includes(name));
  const keys = models.flatMap(({ name, settings }) => settings.map((setting) => `${name}.${setting.name}`));
  return {
    task,
    split:
      splitKind === 'leave-one-out' ? splitKind : `${splitKind}:${splitKind === 'kfold' ? draft.folds : draft.shares}`,
    splitSeed: number(draft.splitSeed),
    seeds: number(draft.seeds),
    minRating: number(draft.minRating),
    core: number(draft.core) || undefined,
    linkedOnly,
    models: models.map(({ name }) => name),
    settings: keys.filter((key) => draft.settings[key]?.trim()).map((key) => `${key}=${draft.settings[key]}`),
  };
}

export interface DraftProps {
  draft: Draft;
  change: (changes: Partial<Draft>) => void;
}
