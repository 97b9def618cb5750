import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fromRows, rowOf } from '../graph/sparse';
import { Random } from '../random';
import { csv, datasetOf, folderWith, RANDOM_SPLIT, randomFiles } from '../testing/fixtures';
import { applyFilters } from './filters';
import { PARTS } from './protocol';
import { makeSplit, splitSizes } from './split';
import { writeSplit } from './split-files';
import { UnseenItems } from './unseen';

const by = (split, splitSeed = 0) => ({ task: 'ranking', split, splitSeed, filters: {} });
const timesIn = ({ interactions }, rows) => Array.from(rows, (row) => interactions.time[row]);

test("every split puts each row in one part, of the stated size, with a user's rows oldest first", () => {
  const rule = fc.constantFrom(
    'random:80/10/10',
    'random:60/20/20',
    'temporal:70/10/20',
    'leave-one-out',
    'per-user:60/20/20',
    'kfold:3',
  );
  return fc.assert(
    fc.asyncProperty(rule, fc.nat(99), async (name, seed) => {
      const { data } = await datasetOf(randomFiles({ users: 20, each: 5, seed }));
      const split = makeSplit(data, by(name, seed));
      const rows = PARTS.flatMap((part) => [...split[part].columns]);
      expect(rows.toSorted((a, b) => a - b)).toEqual([...data.interactions.user.keys()]);
      expect(PARTS.map((part) => split[part].columns.length)).toEqual(Object.values(splitSizes(data, by(name))));
      for (const user of data.userIds.keys()) {
        const own = rowOf(split.training, user);
        expect(own.every((row) => data.interactions.user[row] === user)).toBe(true);
        expect(timesIn(data, own)).toEqual(timesIn(data, own).sort());
      }
    }),
    { seed: 1, numRuns: 20 },
  );
});

test('the folds test every row once, and never train or validate on their own', async () => {
  const { data } = await datasetOf(randomFiles());
  const folds = [0, 1, 2, 3, 4, 5, 6].map((fold) => makeSplit(data, by('kfold:7'), fold));
  expect(folds.flatMap((split) => [...split.test.columns]).sort((a, b) => a - b)).toEqual([
    ...data.interactions.user.keys(),
  ]);
  for (const { training, validation } of folds) {
    expect(validation.columns.length / (training.columns.length + validation.columns.length)).toBeCloseTo(0.1, 2);
  }
});

test('a split within users holds out the same share of each', async () => {
  const { data } = await datasetOf({
    'ratings.csv': csv(
      'user,item',
      Array.from({ length: 31 }, (_, i) => [i < 20 ? 'a' : i < 30 ? 'b' : 'c', i]),
    ),
  });
  expect([...makeSplit(data, by('per-user:80/10/10')).test.offsets]).toEqual([0, 2, 3, 3]);
});

test('a temporal split never trains on the future', async () => {
  const { data } = await datasetOf(randomFiles());
  const split = makeSplit(data, by('temporal:80/10/10'));
  const [training, validation, tested] = PARTS.map((part) => timesIn(data, split[part].columns));
  expect(Math.max(...training)).toBeLessThanOrEqual(Math.min(...validation));
  expect(Math.max(...validation)).toBeLessThanOrEqual(Math.min(...tested));
});

test("leave-one-out tests a user's last item and validates on the one before", async () => {
  const { data } = await datasetOf({ 'ratings.csv': 'user,item,time\na,x,3\na,y,1\na,z,2\nb,x,9\nb,y,8\n' });
  const split = makeSplit(data, by('leave-one-out'));
  expect(PARTS.map((part) => timesIn(data, split[part].columns))).toEqual([[1, 8, 9], [2], [3]]);
});

test('untimed rows are ordered by the seed, not by the file', async () => {
  const { data } = await datasetOf({
    'ratings.csv': csv(
      'user,item',
      Array.from({ length: 30 }, (_, i) => ['a', i]),
    ),
  });
  const last = [0, 1, 2, 3, 4].map((seed) => makeSplit(data, by('leave-one-out', seed)).test.columns[0]);
  expect(new Set(last).size).toBeGreaterThan(2);
});

test.each([
  ['random:90/10/0', /leaves the test set empty/],
  ['random:80/10/20', /must add up to 100/],
  ['temporal', /needs times/],
  ['leave-one-out', /No user has 3 interactions/],
  ['kfold:1', /from 2 to 20 folds/],
  ['sideways', /Unknown split "sideways"/],
])('the split %s is refused', async (split, message) => {
  const { data } = await datasetOf({
    'ratings.csv': csv(
      'user,item',
      Array.from({ length: 30 }, (_, i) => [i, i]),
    ),
  });
  expect(() => makeSplit(data, by(split))).toThrow(message);
});

test('unseen items are drawn evenly, and all of them when there are too few', () => {
  const [unseen, random] = [
    new UnseenItems(
      fromRows(1, () => [5, 0, 2]),
      7,
    ),
    new Random(0),
  ];
  const draws = Object.groupBy(
    Array.from({ length: 4000 }, () => unseen.draw(0, random)),
    String,
  );
  expect(Object.keys(draws)).toEqual(['1', '3', '4', '6']);
  for (const { length } of Object.values(draws)) expect(Math.abs(length - 1000)).toBeLessThan(100);
  expect([...unseen.drawDistinct(0, 99, random).sort()]).toEqual([1, 3, 4, 6]);
});

test('a given split is kept through the filters, and lends a tenth of its training rows if it has none to validate', async () => {
  const part = (from, to) =>
    csv(
      'user,item,rating',
      Array.from({ length: to - from }, (_, i) => [`u${i % 3}`, from + i, 1 + (i % 5)]),
    );
  const itemsBy = (data, filters = {}) => {
    const kept = applyFilters(data, filters);
    const split = makeSplit(kept, by('given'));
    return PARTS.map((name) =>
      Array.from(split[name].columns, (row) => Number(kept.itemIds[kept.interactions.item[row]])).sort((a, b) => a - b),
    );
  };
  const files = { 'train.csv': part(0, 20), 'test.csv': part(30, 35) };
  const whole = (await datasetOf({ ...files, 'valid.csv': part(20, 30) })).data;
  expect(itemsBy(whole, { minRating: 5 })).toEqual([[4, 9, 14, 19], [24, 29], [34]]);
  const [training, validation, tested] = itemsBy((await datasetOf(files)).data);
  expect([training.length, validation.length, validation.every((item) => item < 20), tested]).toEqual([
    18,
    2,
    true,
    [30, 31, 32, 33, 34],
  ]);
  const { data: unsplit } = await datasetOf(randomFiles());
  expect(() => makeSplit(unsplit, by('given'))).toThrow(/needs a training file with a test file/);
});

describe('the exported split', () => {
  const read = (folder) =>
    Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'utf8')]));

  test("has the files' own ids, and keeps formulas and tabs from acting", async () => {
    const { data } = await datasetOf({
      'ratings.csv': 'user,item,rating,time\n-a,=1+1,0.1,3\n-a,"y\tz",4,1\n-a,@z,5,2\n',
      'trust.csv': 'truster,trustee\n-a,b\n',
      'items.csv': 'item,genre\n@z,Drama\n',
    });
    const folder = folderWith();
    writeSplit(data, by('leave-one-out'), folder);
    expect(read(folder)).toEqual({
      'train.tsv': '-a\ty\\tz\t4\t1\n',
      'valid.tsv': '-a\t@z\t5\t2\n',
      'test.tsv': "-a\t'=1+1\t0.1\t3\n",
      'social.tsv': '-a\tb\n',
      'items.tsv': '@z\tgenre:Drama\n',
    });
  });

  test('numbers untimed rows in the order that training reads them', async () => {
    const { data } = await datasetOf({
      'ratings.csv': csv(
        'user,item',
        Array.from({ length: 9 }, (_, i) => ['a', i]),
      ),
    });
    const folder = folderWith();
    writeSplit(data, by('leave-one-out'), folder);
    const { 'train.tsv': training, 'valid.tsv': validation, 'test.tsv': tested } = read(folder);
    expect((training + validation + tested).match(/\d+$/gm).join('')).toBe('012345678');
  });

  test('has a folder for each fold, with the filters applied', async () => {
    const folder = folderWith();
    writeSplit((await datasetOf(randomFiles())).data, { ...by('kfold:2'), filters: { minRating: 5 } }, folder);
    expect(readdirSync(folder)).toEqual(['fold-1', 'fold-2']);
    expect(new Set(read(join(folder, 'fold-2'))['test.tsv'].match(/\t\d(?=\t\d{10}$)/gm))).toEqual(new Set(['\t5']));
  });

  test('never replaces other data', async () => {
    const { data } = await datasetOf(randomFiles());
    const folder = folderWith({ 'test.tsv': 'mine' });
    expect(() => writeSplit(data, RANDOM_SPLIT, folder)).toThrow(/test\.tsv exists/);
    expect(read(folder)).toEqual({ 'test.tsv': 'mine' });
  });
});
