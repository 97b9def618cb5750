// Works out which column is which: by the header where it tells, or else by position and values.
import { basename } from 'node:path';
import { tally } from '../../arrays';
import { InputError } from '../../errors';
import { listed } from '../../text';
import type { Column, Table } from '../formats/format';
import type { Holding } from './files';
import { looksLikeTime, toNumber } from './values';
import { roleOfName, type Role } from './vocabulary';

type Roles = (Role | undefined)[];

/** The roles that each kind of file uses, the two that it must have first. */
const USES: Record<Holding, Role[]> = {
  interactions: ['user', 'item', 'rating', 'count', 'time', 'title', 'token'],
  links: ['truster', 'trustee', 'trust'],
  items: ['item', 'title', 'token'],
  tags: ['user', 'item', 'token'],
};

const MOST_CATEGORIES = 1000;

/** Whether most rows pass, so that one broken row does not change what a column is. */
function mostly({ values, codes }: Column, test: (value: string) => boolean): boolean {
  const sample = Array.from(codes.subarray(0, 50), (code) => values[code]);
  return sample.filter(test).length >= sample.length / 2;
}

function couldBeRating(column: Column): boolean {
  const counts = tally(column.codes, column.values.length);
  const limit = column.values.length <= 21 ? 100 : 10;
  const onScale = column.values.reduce(
    (rows, text, code) => rows + (Math.abs(toNumber(text)) <= limit ? counts[code] : 0),
    0,
  );
  return onScale >= 0.99 * column.codes.length - 1 && onScale > 0;
}

/** A genre is the same on all of an item's rows. A rating is not. */
function describesItem({ codes }: Column, items: Column): boolean {
  const first = new Int32Array(items.values.length).fill(-1);
  let differing = 0;
  items.codes.forEach((item, row) => {
    if (first[item] < 0) first[item] = codes[row];
    else if (first[item] !== codes[row]) differing++;
  });
  return differing < 0.1 * (codes.length - items.values.length);
}

function inferInteractions({ path, columns }: Table, roles: Roles, open: number[], warnings: string[]): void {
  const time = roles.includes('time') ? undefined : open.find((i) => mostly(columns[i], looksLikeTime));
  if (time !== undefined) roles[time] = 'time';
  if (roles.includes('rating')) return;

  const others = open.filter((i) => i !== time);
  const scales = others.filter((i) => couldBeRating(columns[i]));
  const isCategory = (i: number): boolean =>
    (scales.length > 1 || (scales.length === 1 && i !== scales[0])) &&
    columns[i].values.length <= MOST_CATEGORIES &&
    describesItem(columns[i], columns[roles.indexOf('item')]);
  for (const i of others.filter(isCategory)) roles[i] = 'token';
  const ratings = scales.filter((i) => !roles[i]);
  if (ratings.length > 1) {
    const doubt = `columns ${listed(ratings.map((i) => String(i + 1)))} could each be the rating`;
    // Review sets are laid out as user, item, category, rating, and then how helpful the review was found.
    if (roles[2] !== 'token' || ratings[0] !== 3) {
      throw new InputError(`${path}: ${doubt}. Add a header that names one "rating".`);
    }
    warnings.push(`In ${basename(path)}, ${doubt}. Column 4 was taken, as in the layout of Ciao and Epinions.`);
  }
  if (ratings.length > 0) roles[ratings[0]] = 'rating';
}

function rolesFromHeader(header: string[], holds: Holding): Roles {
  const roles = header.map(roleOfName);
  const rename = (from: Role, to: Role): void => {
    if (!roles.includes(to) && roles.includes(from)) roles[roles.indexOf(from)] = to;
  };
  if (holds === 'items') rename('id', 'item');
  if (holds === 'links') {
    rename('user', 'truster');
    rename('user', 'trustee');
    rename('count', 'trust');
    rename('rating', 'trust');
  }
  return roles;
}

export function findRoles(table: Table, header: string[] | undefined, holds: Holding, warnings: string[]): Roles {
  const { path, columns } = table;
  const roles: Roles = header ? rolesFromHeader(header, holds) : columns.map(() => undefined);
  // A column with an empty name under a header is a row number.
  const open = [...columns.keys()].filter((i) => !roles[i] && header?.[i] !== '' && columns[i].values.some(Boolean));

  for (const role of USES[holds].slice(0, holds === 'items' ? 1 : 2)) {
    if (roles.includes(role)) continue;
    const next = open.shift();
    if (next === undefined) throw new InputError(`${path} has no ${role} column. Check its header and its separator.`);
    roles[next] = role;
  }
  if (holds === 'interactions') inferInteractions(table, roles, header && columns.length > 4 ? [] : open, warnings);
  else if (!header && open.length > 0) roles[open[0]] = holds === 'links' ? 'trust' : 'token';

  for (const role of ['user', 'item', 'rating', 'truster', 'trustee'] as const) {
    const names = header?.filter((_, i) => roles[i] === role && USES[holds].includes(role)) ?? [];
    // With "movieId" beside "movie", the one that says so is the id.
    const ids = names.filter((name) => /id$/i.test(name));
    if (names.length > 1 && ids.length !== 1) {
      throw new InputError(`${path}: ${listed(names)} could each be the ${role}. Rename or remove all but one.`);
    }
    if (names.length > 1) header?.forEach((name, i) => roles[i] === role && name !== ids[0] && (roles[i] = undefined));
  }
  return roles.map((role, i) => {
    const isUsed = role && USES[holds].includes(role) && (role === 'token' || roles.indexOf(role) === i);
    return isUsed && columns[i].values.some(Boolean) ? role : undefined;
  });
}
