// Finds the files behind some paths, and which of them holds what.
import { readdirSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { InputError } from '../../errors';
import { listed } from '../../text';
import type { FileReading } from '../dataset';
import { FORMATS } from '../formats';
import type { Source } from '../formats/format';
import { FILE_WORDS, roleOfName, wordsOfFile, type Role } from './vocabulary';

export type Holding = Exclude<FileReading['holds'], 'unused'>;

export interface FoundFiles {
  used: { source: Source; holds: Holding }[];
  unused: string[];
}

/** A file of this name marks the data beside it as generated. */
export const SYNTHETIC_LABEL = 'SYNTHETIC.md';

/** A folder stands for its files, except hidden ones and prose. */
function expand(path: string): string[] {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new InputError(`${path} does not exist.`);
  if (!stats.isDirectory()) return [path];
  return readdirSync(path)
    .filter((name) => !/^(\.|~\$)/.test(name) && !wordsOfFile(name).some((word) => FILE_WORDS.prose.test(word)))
    .filter((name) => name !== SYNTHETIC_LABEL)
    .sort()
    .map((name) => join(path, name))
    .filter((file) => statSync(file, { throwIfNoEntry: false })?.isFile());
}

function holdingByRoles(roles: (Role | undefined)[]): Holding | undefined {
  const has = (...wanted: Role[]): boolean => wanted.some((role) => roles.includes(role));
  if (has('user') && has('item')) return has('token') && !has('rating', 'count') ? 'tags' : 'interactions';
  if ((has('trustee') && has('truster', 'user')) || (has('truster') && has('user'))) return 'links';
  if (roles.filter((role) => role === 'user').length === 2) return 'links';
  return has('item') && has('title', 'token') && !has('rating') ? 'items' : undefined;
}

/** By the header if it tells, or else by the file's name. */
function holdingOf({ path, header = [] }: Source): Holding | undefined {
  const words = wordsOfFile(path);
  const named = words.map(roleOfName);
  // In a file named for items, a bare "id" is the item.
  const roles = header.map(roleOfName).map((role) => (role === 'id' && named.includes('item') ? 'item' : role));
  if (words.includes('distrust')) return undefined;
  const byHeader = holdingByRoles(roles);
  if (byHeader) return byHeader;
  // The last telling word names the contents, as in "trust_ratings" and "ratings_trust".
  const telling = words.findLast((word) => FILE_WORDS.links.test(word) || FILE_WORDS.interactions.test(word));
  if (telling) return FILE_WORDS.links.test(telling) ? 'links' : 'interactions';
  return holdingByRoles(named);
}

export function findFiles(paths: string[]): FoundFiles {
  const files = [...new Set(paths.flatMap(expand))];
  const sources = files.flatMap((path) => FORMATS.find((format) => format.detect(path))?.open(path) ?? []);
  const readings = sources.map((source) => ({ source, holds: holdingOf(source) }));
  const holding = (holds?: Holding): typeof readings => readings.filter((reading) => reading.holds === holds);

  if (holding('interactions').length === 0) {
    // A lone table is the ratings whatever its name, unless they may be in a file that no format reads.
    const unnamed = sources.length === files.length ? holding(undefined) : [];
    const candidates = [holding('tags'), unnamed].find((group) => group.length === 1);
    if (!candidates) {
      const reads = listed(FORMATS.map(({ description }) => description));
      throw new InputError(
        `Found no ratings in ${listed(paths)}. Kith reads ${reads}: name the file "ratings", or give it a header such as user,item,rating.`,
      );
    }
    candidates[0].holds = 'interactions';
  }
  for (const holds of ['interactions', 'links'] as const) {
    const names = holding(holds).map(({ source }) => basename(source.path));
    if (names.length > 1) {
      throw new InputError(`${listed(names)} could each hold the ${holds}. Open just the files that you want.`);
    }
  }

  const used = readings.flatMap(({ source, holds }) => (holds ? { source, holds } : []));
  return { used, unused: files.filter((path) => !used.some(({ source }) => source.path === path)) };
}
