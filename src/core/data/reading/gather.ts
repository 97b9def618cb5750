// Opens the start of each file that may belong to a dataset.
import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { InputError } from '../../errors';
import { formatCount } from '../../text';
import type { InputFile } from '../files/input-file';
import { isFolder, rootsOf, type Entry } from '../files/tree';
import { formatOf } from '../formats';
import { LIMITS } from '../limits';
import type { Choice } from '../mapping';
import { kindByName, kindOf } from './kinds';
import { layOut, type Layout } from './layout';
import { FILE_WORDS, wordsOf, wordsOfFile } from './vocabulary';

/** A file of this name marks the data beside it as generated. */
const SYNTHETIC_LABEL = 'SYNTHETIC.md';

export const TOO_DEEP = `more than ${LIMITS.depth} levels deep, the limit`;

export interface Unread {
  name: string;
  reason: string;
  error?: InputError;
}

export interface Gathered {
  layouts: Layout[];
  unread: Unread[];
  isSynthetic: boolean;
}

/** A choice may name a file by any ending of its name, and a sheet by its own. */
export const isNamedBy = (name: string, { file }: Choice): boolean =>
  `/${name}`.endsWith(`/${file}`) || file.endsWith(`/${name}`);

async function layoutsOf(file: InputFile, choices: Choice[]): Promise<Layout[]> {
  const sheets = (await formatOf(file.name)!.open(file)).filter(
    ({ sample }, _, all) => sample.length > 0 || all.length === 1,
  );
  const outer = [wordsOfFile(file.name), wordsOfFile(dirname(file.name))];
  return sheets.map((sheet) => {
    const [own, isAlone] = [wordsOf(sheet.label ?? ''), sheets.length === 1];
    const name = isAlone ? file.name : `${file.name}/${sheet.label}`;
    const header = choices.findLast((choice) => isNamedBy(name, choice) && choice.header !== undefined)?.header;
    const placed = isAlone ? sheet : { ...sheet, path: `${sheet.path}/${sheet.label}` };
    // The name of a file with several sheets cannot speak for them all.
    return layOut(placed, { name, size: file.size, words: isAlone ? [outer[0], own, outer[1]] : [own] }, header);
  });
}

export async function gather(paths: string[], choices: Choice[]): Promise<Gathered> {
  const roots = rootsOf(paths);
  const isSynthetic = roots.some((root) => !isFolder(root) && existsSync(join(dirname(root.path), SYNTHETIC_LABEL)));
  const found: Gathered = { layouts: [], unread: [], isSynthetic };
  const isChosen = ({ name }: Entry): boolean =>
    choices.some((choice) => isNamedBy(name, choice) || choice.file.startsWith(`${name}/`));
  let opened = 0;

  async function take(file: InputFile, siblings: Entry[]): Promise<void> {
    const { name } = file;
    const pass = (reason: string, error?: InputError): void => void found.unread.push({ name, reason, error });
    if (basename(name) === SYNTHETIC_LABEL) return void (found.isSynthetic = true);
    if (!roots.includes(file) && !isChosen(file) && wordsOfFile(name).some((word) => FILE_WORDS.prose.test(word)))
      return;
    if (!formatOf(name)) return pass('not a format that Kith reads');
    if (siblings.some((other) => `${other.name}.gz` === name) && !isChosen(file))
      return pass('its unpacked copy is beside it');
    if (++opened > LIMITS.files) {
      throw new InputError(
        `${paths[0]} holds more than ${formatCount(LIMITS.files)} files. Open just those of one dataset.`,
      );
    }
    try {
      found.layouts.push(...(await layoutsOf(file, choices)));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      pass('not readable as a table', error);
    }
  }

  // Subfolders and archives are entered while there are no interactions yet, or if their names promise something.
  let level = roots;
  for (let depth = 0; level.length > 0; depth++) {
    level.sort((a, b) => (a.name < b.name ? -1 : 1));
    for (const entry of level) if (!isFolder(entry)) await take(entry, level);
    const kinds = found.layouts.map(kindOf);
    const next: Entry[] = [];
    for (const folder of level.filter(isFolder)) {
      const kind = kindByName(wordsOfFile(folder.name));
      const promises = kind !== undefined && kind !== 'unused' && !kinds.includes(kind);
      const isWanted = depth === 0 || !kinds.includes('interactions') || promises || isChosen(folder);
      if (isWanted && depth < LIMITS.depth) for (const entry of await folder.list()) next.push(entry);
      else found.unread.push({ name: folder.name, reason: isWanted ? TOO_DEEP : 'not entered' });
    }
    level = next;
  }
  return found;
}
