// Which file holds what, and which column is which.
import { InputError } from '../errors';
import { listed } from '../text';
import { PARTS, type Part } from './protocol';

const TIMES = ['time', 'time-dmy', 'time-mdy'] as const;
const OF_INTERACTIONS = ['user', 'item', 'items', 'rating', 'count', ...TIMES, 'title', 'content', 'unused'] as const;
const OF_LINKS = ['truster', 'trustee', 'trustees', 'trust', 'unused'] as const;

/** What a file may hold, and what its columns may then be. */
export const ROLES = {
  interactions: OF_INTERACTIONS,
  training: OF_INTERACTIONS,
  validation: OF_INTERACTIONS,
  test: OF_INTERACTIONS,
  links: OF_LINKS,
  friendships: OF_LINKS,
  items: ['item', 'title', 'content', 'unused'],
  tags: ['user', 'item', 'content', 'unused'],
  labels: ['content', 'title', 'unused'],
  unused: ['unused'],
} as const;

export type Holding = keyof typeof ROLES;
export type Role = (typeof ROLES)[Holding][number];
export const HOLDINGS = Object.keys(ROLES) as Holding[];

export const HOLDING_LABELS: Record<Holding, string> = {
  interactions: 'Interactions',
  training: 'Training rows',
  validation: 'Validation rows',
  test: 'Test rows',
  links: 'Links, one way',
  friendships: 'Links, both ways',
  items: 'Item titles or content',
  tags: "Users' tags",
  labels: 'Names of tags or genres',
  unused: 'Not used',
};

export const ROLE_LABELS: Partial<Record<Role, string>> = {
  items: 'list of items',
  trustees: 'list of trustees',
  count: 'count (no rating)',
  'time-dmy': 'time, day first',
  'time-mdy': 'time, month first',
  trust: 'trust value',
};

export const isPart = (holds: Holding): holds is Part => (PARTS as readonly string[]).includes(holds);
export const holdsInteractions = (holds: Holding): boolean => ROLES[holds] === OF_INTERACTIONS;
export const holdsLinks = (holds: Holding): boolean => ROLES[holds] === OF_LINKS;
export const isList = (role: Role): boolean => role === 'items' || role === 'trustees';

/** Lists and the kinds of time count as their plain role. */
export function plainRole(role: Role): Role {
  if (isList(role)) return role === 'items' ? 'item' : 'trustee';
  return role.startsWith('time') ? 'time' : role;
}

/** What the user settles about one file. Kith works out the rest. */
export interface Choice {
  file: string;
  holds?: Holding;
  /** In order. Those left out are unused. */
  columns?: Role[];
  header?: boolean;
}

/** What became of one file. */
export interface FileReading {
  name: string;
  holds: Holding;
  rows?: number;
  columns?: Role[];
  header?: string[];
  /** Why it is unused. */
  reason?: string;
}

export interface TablePreview extends FileReading {
  /** Its first rows, below the header if it has one. */
  sample: string[][];
  /** Whether its format leaves open if the first row is a header. */
  isHeaderOpen: boolean;
  /** Its columns as Kith would read them, for whatever the user says that it holds. */
  proposals: Record<Holding, Role[]>;
}

/** A mapping to confirm or correct. */
export interface Preview {
  name: string;
  tables: TablePreview[];
  problems: string[];
}

function formatChoice({ file, holds, columns, header }: Choice): string {
  const quoted = (text: string): string => (/^[\w./=:,-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`);
  const options = [
    holds && `--map ${quoted(`${file}=${holds}${columns ? `:${columns.join()}` : ''}`)}`,
    header !== undefined && `--header ${quoted(`${file}=${header ? 'yes' : 'no'}`)}`,
  ];
  return options.filter(Boolean).join(' ');
}

/** Two readings are plausible. The window shows the problem beside a preview, and the message names the option. */
export class Doubt extends InputError {
  constructor(
    readonly problem: string,
    ...choices: Choice[]
  ) {
    super(`${problem} Settle it with ${listed(choices.map(formatChoice), 'or')}.`);
  }
}

/** FILE=HOLDS or FILE=HOLDS:COLUMN,COLUMN,… */
export function parseChoice(text: string): Choice {
  const [, file, name, list] = /^(.+)=([^:=]+)(?::([^=]*))?$/.exec(text) ?? [];
  const holds = HOLDINGS.find((known) => known === name?.trim().toLowerCase());
  if (!holds) {
    throw new InputError(
      `Write "${text}" as FILE=HOLDS or FILE=HOLDS:COLUMNS, where HOLDS is ${listed(HOLDINGS, 'or')}.`,
    );
  }
  const columns = list?.split(',').map((role) => role.trim().toLowerCase().replace(/^-?$/, 'unused') as Role);
  return { file, holds, columns };
}

const NEEDED: Role[][] = [['user', 'item'], ['truster', 'trustee'], ['item'], ['content', 'title']];

/** What is wrong with these columns for a file of this kind, if anything. */
export function flawOf(holds: Holding, columns: Role[]): string | undefined {
  if (holds === 'unused') return undefined;
  const allowed: readonly Role[] = ROLES[holds];
  const unknown = columns.find((role) => !allowed.includes(role));
  if (unknown) return `cannot have a column "${unknown}" as ${holds}. Use ${listed(allowed, 'or')}.`;
  const roles = columns.map(plainRole);
  const needed = NEEDED.find((group) => group.every((role) => allowed.includes(role)))!;
  const missing = needed.find((role) => !roles.includes(role));
  if (missing) return `has no ${missing} column.`;
  const repeated = roles.find((role, i) => !['content', 'count', 'unused'].includes(role) && roles.indexOf(role) !== i);
  return repeated && `has more than one ${repeated} column.`;
}
