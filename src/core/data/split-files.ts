// A split as tab-separated files without headers, for other programs to train on.
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { range } from '../arrays';
import { InputError } from '../errors';
import { entryRows } from '../graph/sparse';
import type { DatasetData } from './dataset';
import { applyFilters } from './filters';
import { foldsOf, type Part, type Protocol } from './protocol';
import { chronology, makeSplit, trainingView } from './split';

/** Ids stay as they are, "-x7" and "@ann" too, unless they would break a row or run as a spreadsheet's formula. */
function toCell(text: string): string {
  const oneLine = text.replace(/[\t\n]/g, (mark) => (mark === '\t' ? '\\t' : '\\n'));
  return /^"?(=|[-+@].*[(|!])/.test(oneLine) ? `'${oneLine}` : oneLine;
}

/** Without times, a row's place in the seeded order stands for one. */
function timesOf({ interactions }: DatasetData, seed: number): ArrayLike<number> {
  if (interactions.time) return interactions.time;
  const places = new Int32Array(interactions.user.length);
  range(places.length)
    .sort(chronology(interactions, seed))
    .forEach((row, place) => (places[row] = place));
  return places;
}

function splitFiles(data: DatasetData, protocol: Protocol, fold: number): Record<string, string> {
  const { interactions, links } = data;
  const [users, items, tokens] = [data.userIds, data.itemIds, data.tokenNames].map((names) => names.map(toCell));
  const [split, times] = [makeSplit(data, protocol, fold), timesOf(data, protocol.splitSeed)];
  const { content } = trainingView(data, split.training, protocol);
  const table = (rows: Int32Array, cells: (value: number, row: number) => (string | number)[]): string =>
    Array.from(rows, (value, row) => `${cells(value, row).join('\t')}\n`).join('');
  const part = (name: Part): string =>
    table(split[name].columns, (row) => [
      users[interactions.user[row]],
      items[interactions.item[row]],
      Number((interactions.rating?.[row] ?? 1).toPrecision(7)),
      times[row],
    ]);
  return {
    'train.tsv': part('training'),
    'valid.tsv': part('validation'),
    'test.tsv': part('test'),
    'social.tsv': table(links.truster, (truster, row) => [users[truster], users[links.trustee[row]]]),
    'items.tsv': table(entryRows(content.offsets), (item, row) => [items[item], tokens[content.columns[row]]]),
  };
}

/** Returns the paths written. These are common names for data, so a file with other contents is never replaced. */
export function writeSplit(data: DatasetData, protocol: Protocol, folder: string): string[] {
  const [kept, folds] = [applyFilters(data, protocol.filters), foldsOf(protocol)];
  const files = [...range(folds)].flatMap((fold) =>
    Object.entries(splitFiles(kept, protocol, fold)).map(([name, text]) => ({
      path: join(folder, folds > 1 ? `fold-${fold + 1}` : '', name),
      text,
    })),
  );
  const taken = files.find(({ path, text }) => existsSync(path) && readFileSync(path, 'utf8') !== text);
  if (taken) throw new InputError(`${taken.path} exists and holds other data. Choose another folder, or remove it.`);
  for (const { path, text } of files) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileAtomic.sync(path, text);
  }
  return files.map(({ path }) => path);
}
