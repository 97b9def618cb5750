import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { readDataset } from '../data/reading';

export { csv, plantedFiles, randomFiles } from './random-data';

export const SAMPLE = join(import.meta.dirname, '../../../resources/sample');
export const RANDOM_SPLIT = { task: 'ranking', split: 'random:80/10/10', splitSeed: 0, filters: {} };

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
