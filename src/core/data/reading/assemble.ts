// Joins the tables of a dataset into its arrays.
import { ints, range, select } from '../../arrays';
import { entryRows, fromEntries, positionsByKey, sortedDistinct } from '../../graph/sparse';
import { counted } from '../../text';
import { NO_AUTHOR, type Content, type DatasetData, type Interactions, type Links } from '../dataset';
import type { Column, Table } from '../formats/format';
import type { Holding } from './files';
import { numbersOf, plainIds, required, timesOf } from './values';
import { tokenKind, type Role } from './vocabulary';

export interface MappedTable extends Table {
  holds: Holding;
  header?: string[];
  roles: (Role | undefined)[];
}

/** Ids are opaque text. Sorting by length first puts plain numbers in their natural order. */
class Ids {
  readonly names: string[] = [];
  private readonly indices = new Map<string, number>();

  add(names: Iterable<string>): this {
    const fresh = [...new Set(names)].filter((name) => !this.indices.has(name));
    fresh.sort((a, b) => a.length - b.length || (a < b ? -1 : 1));
    for (const name of fresh) this.indices.set(name, this.names.push(name) - 1);
    return this;
  }

  /** −1 if unknown. */
  indexOf(name: string): number {
    return this.indices.get(name) ?? -1;
  }

  encode({ values, codes }: Column): Int32Array {
    const indices = values.map((name) => this.indexOf(name));
    return select(indices, codes);
  }
}

function columnOf({ columns, roles }: MappedTable, role: Role): Column | undefined {
  return columns[roles.indexOf(role)];
}

function idsOf(table: MappedTable, role: Role): Column {
  return plainIds(required(table, columnOf(table, role)!, role));
}

/** Of a pair's rows the latest stands, or the last in the file. */
function mergeInteractions(table: MappedTable, users: Ids, items: Ids): Interactions {
  const [user, item] = [users.encode(idsOf(table, 'user')), items.encode(idsOf(table, 'item'))];
  const [ratings, times] = [columnOf(table, 'rating'), columnOf(table, 'time')];
  const rating = ratings && numbersOf(table, ratings, 'rating');
  const time = times && timesOf(table, times);

  const byItem = positionsByKey(item, items.names.length).columns;
  const sorted = fromEntries(select(user, byItem), byItem, users.names.length).columns;
  let count = 0;
  for (const row of sorted) {
    const last = sorted[count - 1];
    if (count === 0 || user[row] !== user[last] || item[row] !== item[last]) sorted[count++] = row;
    else if (!time || time[row] >= time[last]) sorted[count - 1] = row;
  }
  const kept = sorted.subarray(0, count);
  return {
    user: select(user, kept),
    item: select(item, kept),
    rating: rating && new Float32Array(count).map((_, i) => rating[kept[i]]),
    time: time && new Float64Array(count).map((_, i) => time[kept[i]]),
  };
}

/** Adds the users who are only in the network to `users`. */
function mergeLinks(table: MappedTable, users: Ids, warnings: string[]): Links {
  const ends = [idsOf(table, 'truster'), idsOf(table, 'trustee')];
  const trusts = columnOf(table, 'trust');
  const trust = trusts && numbersOf(table, trusts, 'trust value');
  const nameAt = (end: number, row: number): string => ends[end].values[ends[end].codes[row]];

  const trusting = range(table.rows).filter((row) => !trust || trust[row] > 0);
  const rows = trusting.filter((row) => nameAt(0, row) !== nameAt(1, row));
  users.add([0, 1].flatMap((end) => Array.from(rows, (row) => nameAt(end, row))));
  const [truster, trustee] = ends.map((end) => select(users.encode(end), rows));
  const { offsets, columns } = sortedDistinct(fromEntries(truster, trustee, users.names.length));

  const leftOut = [
    [table.rows - trusting.length, 'link', ' with a trust value of zero or less'],
    [trusting.length - rows.length, 'self-link', ''],
    [rows.length - columns.length, 'repeated link', ''],
  ] as const;
  for (const [count, noun, detail] of leftOut)
    if (count > 0) warnings.push(`Left out ${counted(count, noun)}${detail}.`);
  return { truster: entryRows(offsets), trustee: columns };
}

/** A cell may list several tokens, as in "Action|Comedy". Their names start with their kind: genre 7 is not actor 7. */
function mergeContent(tables: MappedTable[], users: Ids, items: Ids): { content: Content; tokenNames: string[] } {
  const entries: { item: number; name: string; author: number }[] = [];
  for (const table of tables) {
    const item = items.encode(idsOf(table, 'item'));
    const author = table.holds === 'tags' ? users.encode(idsOf(table, 'user')) : undefined;
    for (const [position, { values, codes }] of table.columns.entries()) {
      if (table.roles[position] !== 'token') continue;
      const kind = tokenKind(table.path, table.header?.[position]);
      const names = values.map((cell) => cell.match(/[^|\s][^|]*/g)?.map((name) => `${kind}:${name.trim()}`) ?? []);
      // A genre beside the ratings repeats on each of an item's rows.
      const previous = new Int32Array(items.names.length).fill(-1);
      codes.forEach((code, row) => {
        if (item[row] < 0 || (author ? author[row] < 0 : previous[item[row]] === code)) return;
        previous[item[row]] = code;
        for (const name of names[code]) entries.push({ item: item[row], name, author: author?.[row] ?? NO_AUTHOR });
      });
    }
  }
  const tokens = new Ids().add(entries.map(({ name }) => name));
  const rows = entries.map(({ item, name, author }) => ({ item, token: tokens.indexOf(name), author }));
  const compare = (a: (typeof rows)[number], b: typeof a): number =>
    a.item - b.item || a.token - b.token || a.author - b.author;
  const distinct = rows.sort(compare).filter((row, i) => i === 0 || compare(row, rows[i - 1]) !== 0);
  const field = (name: keyof Content): Int32Array => ints(distinct.length, (i) => distinct[i][name]);
  return { content: { item: field('item'), token: field('token'), author: field('author') }, tokenNames: tokens.names };
}

function mergeTitles(tables: MappedTable[], items: Ids): string[] {
  const titles = items.names.map(() => '');
  for (const table of tables) {
    const column = columnOf(table, 'title');
    if (!column) continue;
    items.encode(idsOf(table, 'item')).forEach((item, row) => {
      if (item >= 0) titles[item] ||= column.values[column.codes[row]];
    });
  }
  return titles;
}

export function assemble(tables: MappedTable[], warnings: string[]): DatasetData {
  const ratings = tables.find(({ holds }) => holds === 'interactions')!;
  const network = tables.find(({ holds }) => holds === 'links');
  const describing = tables.filter((table) => table !== network);
  const users = new Ids().add(idsOf(ratings, 'user').values);
  const items = new Ids().add(idsOf(ratings, 'item').values);
  return {
    interactions: mergeInteractions(ratings, users, items),
    ...mergeContent(describing, users, items),
    links: network ? mergeLinks(network, users, warnings) : { truster: new Int32Array(), trustee: new Int32Array() },
    titles: mergeTitles(describing, items),
    userIds: users.names,
    itemIds: items.names,
  };
}
