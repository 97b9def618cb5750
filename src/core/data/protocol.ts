// What a study's numbers depend on beside the model. Numbers compare only within one protocol.
import { InputError } from '../errors';
import { listed } from '../text';
import type { DatasetSummary } from './dataset';

export const TASKS = ['ranking', 'rating'] as const;
export type Task = (typeof TASKS)[number];

export const PARTS = ['training', 'validation', 'test'] as const;
export type Part = (typeof PARTS)[number];

const BY_SHARES = ['random', 'temporal', 'per-user'] as const;
const MOST_FOLDS = 20;
/** Ranking all items for all users is quadratic. Over this many, a metric's standard error is at most 0.0032. */
export const FULL_USERS = 25_000;

export type SplitRule =
  | { kind: (typeof BY_SHARES)[number]; shares: [number, number, number] }
  | { kind: 'leave-one-out' }
  | { kind: 'given' }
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
  /** If set, the full metrics are over a seeded sample of at most this many test users. */
  fullUsers?: number;
}

/** A protocol as the user asks for it. */
export interface ProtocolRequest extends Filters {
  task?: string;
  split?: string;
  splitSeed?: number;
  fullUsers?: number;
}

export const DEFAULT_SPLIT = 'random:80/10/10';
export const SPLIT_EXAMPLES = 'random:80/10/10, temporal:80/10/10, per-user:80/10/10, leave-one-out, kfold:5 or given';

export function parseSplit(text: string): SplitRule {
  const [name, detail, surplus] = text.trim().toLowerCase().split(':') as (string | undefined)[];
  const unknown = new InputError(`Unknown split "${text}". Use ${SPLIT_EXAMPLES}.`);
  if (surplus !== undefined) throw unknown;
  if ((name === 'leave-one-out' || name === 'given') && detail === undefined) return { kind: name };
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

function formatSplit(rule: SplitRule): string {
  if (rule.kind === 'leave-one-out' || rule.kind === 'given') return rule.kind;
  return `${rule.kind}:${rule.kind === 'kfold' ? rule.folds : rule.shares.join('/')}`;
}

export function protocolOf(summary: DatasetSummary, request: ProtocolRequest): Protocol {
  const { task: asked = 'ranking', split = DEFAULT_SPLIT, splitSeed = 0, minRating, linkedOnly, core } = request;
  const task = TASKS.find((known) => known === asked.toLowerCase());
  if (!task) throw new InputError(`Unknown task "${asked}". Use ${listed(TASKS, 'or')}.`);
  if (summary.interactions === 0) {
    throw new InputError('This is a network without interactions. Open it together with its ratings.');
  }
  if (task === 'rating' && summary.ratingMin === null) {
    throw new InputError('The rating task needs ratings, and this dataset has none. Use the ranking task.');
  }
  const { fullUsers = summary.users > FULL_USERS ? FULL_USERS : undefined } = request;
  const protocol = { task, split: formatSplit(parseSplit(split)), splitSeed, filters: { minRating, linkedOnly, core } };
  return task === 'ranking' && fullUsers ? { ...protocol, fullUsers } : protocol;
}

/** Equal for protocols under which numbers compare. */
export function protocolKey({ task, split, splitSeed, filters, fullUsers }: Protocol): string {
  return JSON.stringify([task, split, splitSeed, describeFilters(filters), fullUsers]);
}

/** Whether the full metrics may leave out some of this many users. */
export const isSampled = ({ fullUsers = Infinity }: Protocol, users: number): boolean => fullUsers < users;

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
