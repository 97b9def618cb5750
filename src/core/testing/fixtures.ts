import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { readDataset } from '../data/reading';
import { Random } from '../random';

export const SAMPLE = join(import.meta.dirname, '../../../resources/sample');
export const RANDOM_SPLIT = { task: 'ranking', split: 'random:80/10/10', splitSeed: 0 };

/** A folder with these files, removed when the test ends. */
export function folderWith(files = {}) {
  const parent = mkdtempSync(join(tmpdir(), 'kith-'));
  onTestFinished(() => rmSync(parent, { recursive: true }));
  const folder = join(parent, 'my data');
  mkdirSync(folder);
  for (const [name, contents] of Object.entries(files)) writeFileSync(join(folder, name), contents);
  return folder;
}

export const datasetOf = (files) => readDataset([folderWith(files)]);
export const csv = (header, rows) => `${[header, ...rows.map((row) => row.join())].join('\n')}\n`;

/** Nothing but popularity can be learned here: choices, links and tags are independent of each other. */
export function randomFiles({ users = 120, items = 150, each = 10, seed = 0 } = {}) {
  const random = new Random(seed, 'fixture');
  const repeat = (count, row) => Array.from({ length: count }, (_, i) => row(i));
  const item = () => Math.floor(items * random.uniform() ** 2);
  const ratings = repeat(users * each, () => [
    random.below(users),
    item(),
    1 + random.below(5),
    1e9 + random.below(1e6),
  ]);
  const tags = ratings.filter(() => random.below(3) === 0).map((row) => [row[0], row[1], `t${random.below(8)}`]);
  return {
    'ratings.csv': csv('user,item,rating,timestamp', ratings),
    'trust.csv': csv(
      'truster,trustee',
      repeat(4 * users, () => [random.below(users), random.below(users)]),
    ),
    'tags.csv': csv('user,item,tag', tags),
  };
}
