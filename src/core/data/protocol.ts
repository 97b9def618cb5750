// What a study's numbers depend on beside the model. Numbers compare only within one protocol.
import { InputError } from '../errors';

export const TASKS = ['ranking', 'rating'] as const;
export type Task = (typeof TASKS)[number];

const BY_SHARES = ['random', 'temporal', 'per-user'] as const;
const MOST_FOLDS = 20;

export type SplitRule =
  | { kind: (typeof BY_SHARES)[number]; shares: [number, number, number] }
  | { kind: 'leave-one-out' }
  | { kind: 'kfold'; folds: number };

/** Applied in this order, before the split. */
export interface Filters {
  minRating?: number;
  /** Drops users without a link in either direction. */
  linkedOnly?: boolean;
  /** Drops users and items with fewer interactions, until none is left. */
  core?: number;
}

export interface Protocol {
  task: Task;
  /** As `parseSplit` reads it. */
  split: string;
  splitSeed: number;
  filters: Filters;
}

export const DEFAULT_SPLIT = 'random:80/10/10';
export const SPLIT_EXAMPLES = 'random:80/10/10, temporal:80/10/10, per-user:80/10/10, leave-one-out or kfold:5';

export function parseSplit(text: string): SplitRule {
  const [name, detail, surplus] = text.trim().toLowerCase().split(':') as (string | undefined)[];
  const unknown = new InputError(`Unknown split "${text}". Use ${SPLIT_EXAMPLES}.`);
  if (surplus !== undefined) throw unknown;
  if (name === 'leave-one-out' && detail === undefined) return { kind: name };
  if (name === 'kfold') {
    const folds = Number(detail ?? 5);
    if (Number.isInteger(folds) && folds >= 2 && folds <= MOST_FOLDS) return { kind: name, folds };
    throw new InputError(`The split "${text}" must have from 2 to ${MOST_FOLDS} folds.`);
  }
  const kind = BY_SHARES.find((known) => known === name);
  const parts = /^(\d*\.?\d+)\/(\d*\.?\d+)\/(\d*\.?\d+)$/.exec(detail ?? '80/10/10');
  if (!kind || !parts) throw unknown;
  const [train, validation, test] = parts.slice(1).map(Number);
  if (Math.abs(train + validation + test - 100) > 1e-9) {
    throw new InputError(`The shares of the split "${text}" must add up to 100.`);
  }
  return { kind, shares: [train, validation, test] };
}

export function formatSplit(rule: SplitRule): string {
  if (rule.kind === 'leave-one-out') return rule.kind;
  return `${rule.kind}:${rule.kind === 'kfold' ? rule.folds : rule.shares.join('/')}`;
}

export function foldsOf({ split }: Protocol): number {
  const rule = parseSplit(split);
  return rule.kind === 'kfold' ? rule.folds : 1;
}

export function describeFilters({ minRating, linkedOnly, core }: Filters): string[] {
  const words = [
    minRating !== undefined && `ratings ≥ ${minRating}`,
    linkedOnly && 'linked users',
    core && `${core}-core`,
  ];
  return words.filter((word) => typeof word === 'string');
}
