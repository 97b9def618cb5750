import { createHash } from 'node:crypto';
import { existsSync, statSync } from 'node:fs';
import { basename, dirname, join, parse, resolve } from 'node:path';
import { extent, tally } from '../../arrays';
import { InputError } from '../../errors';
import { counted, formatCount } from '../../text';
import type { Dataset, DatasetData, DatasetSummary, FileReading } from '../dataset';
import { assemble, type MappedTable } from './assemble';
import { findRoles } from './columns';
import { findFiles, SYNTHETIC_LABEL, type FoundFiles } from './files';
import { EARLIEST_UNIX_TIME } from './values';

/** Below this share of the network's users with a rating, the two files probably number their users differently. */
const PLAUSIBLE_OVERLAP = 0.2;

function readTables({ used }: FoundFiles, warnings: string[]): MappedTable[] {
  return used.flatMap(({ source, holds }) => {
    const { path, header, preamble } = source;
    const table = source.read();
    if (table.rows === 0 && holds === 'interactions') throw new InputError(`${path} has no rows.`);
    if (table.rows === 0) warnings.push(`${basename(path)} has no rows.`);
    if (preamble > 0 && !header)
      warnings.push(`Passed over ${counted(preamble, 'line')} of text at the top of ${basename(path)}.`);
    return table.rows === 0 ? [] : { ...table, holds, header, roles: findRoles(table, header, holds, warnings) };
  });
}

function hashOf({ userIds, itemIds, tokenNames, titles, interactions, links, content }: DatasetData): string {
  const arrays = [interactions.user, interactions.item, interactions.rating, interactions.time];
  arrays.push(links.truster, links.trustee, content.item, content.token, content.author);
  const hash = createHash('sha256');
  hash.update(JSON.stringify([userIds, itemIds, tokenNames, titles, arrays.map((array) => array?.length)]));
  for (const array of arrays) if (array) hash.update(array);
  return hash.digest('hex').slice(0, 16);
}

function summarise(data: DatasetData, rows: number, files: FileReading[], warnings: string[]): DatasetSummary {
  const { interactions, links, userIds } = data;
  const users = interactions.user.at(-1)! + 1;
  const [outgoing, incoming] = [tally(links.truster, userIds.length), tally(links.trustee, userIds.length)];
  const linkedUsers = outgoing.subarray(0, users).filter((count, user) => count + incoming[user] > 0).length;
  const networkUsers = linkedUsers + userIds.length - users;
  const duplicates = rows - interactions.user.length;

  if (duplicates > 0) {
    const kept = interactions.time ? 'latest' : 'last';
    warnings.unshift(`Merged ${counted(duplicates, 'duplicate row')}, keeping the ${kept} for each user and item.`);
  }
  if (linkedUsers < PLAUSIBLE_OVERLAP * networkUsers) {
    const overlap = `${linkedUsers > 0 ? `Only ${formatCount(linkedUsers)}` : 'None'} of the network's ${counted(networkUsers, 'user')}`;
    warnings.unshift(`${overlap} have rated anything. The two files may use different user ids.`);
  }
  // Undoes float32's rounding of a rating such as 0.1.
  const [ratingMin, ratingMax] = interactions.rating
    ? extent(interactions.rating).map((r) => +r.toPrecision(7))
    : [null, null];
  const day = (seconds: number): string => new Date(1000 * seconds).toISOString().slice(0, 10);
  const span = interactions.time && extent(interactions.time);
  return {
    users,
    items: data.itemIds.length,
    interactions: interactions.user.length,
    duplicates,
    links: links.truster.length,
    linkedUsers,
    tokens: data.tokenNames.length,
    ratingMin,
    ratingMax,
    hasTime: span !== undefined,
    period: span && span[1] >= EARLIEST_UNIX_TIME ? [day(span[0]), day(span[1])] : null,
    files,
    warnings,
  };
}

function nameOf(paths: string[]): string {
  const path = resolve(paths[0]);
  if (statSync(path).isDirectory()) return basename(path);
  return paths.length === 1 ? parse(path).name : basename(dirname(path));
}

/** Reads folders and files as one dataset. */
export function readDataset(paths: string[]): Dataset {
  const found = findFiles(paths);
  const warnings: string[] = [];
  const tables = readTables(found, warnings);
  const data = assemble(tables, warnings);

  const files: FileReading[] = [
    ...tables.map(({ path, holds, rows, roles }) => ({
      name: basename(path),
      holds,
      rows,
      columns: roles.map((role) => (role === 'token' ? 'content' : (role ?? 'unused'))),
    })),
    ...found.unused.map((path) => ({ name: basename(path), holds: 'unused' as const })),
  ];
  const rows = tables.find(({ holds }) => holds === 'interactions')!.rows;
  const synthetic = tables.some(({ path }) => existsSync(join(dirname(path), SYNTHETIC_LABEL)));
  return { id: hashOf(data), name: nameOf(paths), synthetic, summary: summarise(data, rows, files, warnings), data };
}
