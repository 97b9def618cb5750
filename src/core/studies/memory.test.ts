import { expect, test } from 'vitest';
import { settingsOf } from '../models/contract';
import { findModel } from '../models/registry';
import { datasetOf, randomFiles } from '../testing/fixtures';
import { USES } from '../testing/training';
import { requireRoom } from './memory';
import { planStudy } from './plan';

const GIB = 2 ** 30;
const LARGE = { users: 200_000, items: 300_000, rows: 1e7, links: 3e6 };

const room = (name, settings, memory) =>
  requireRoom(findModel(name), settingsOf(findModel(name), 'ranking', settings), 'ranking', LARGE, memory);

test.each(['upsi', 'hgath', 'blend'])('%s takes ten million rows on a laptop of 8 GiB', (name) => {
  expect(room(name, {}, 8 * GIB)).toSatisfy((mib) => mib > 1024 && mib < 5000);
});

test('a run that cannot fit is refused with a setting that makes it fit', () => {
  expect(() => room('hgath', { dim: 256 }, 64 * GIB)).toThrow(/a run can hold 4.0 GiB. Lower dim from 256 to 64\./);
  expect(() => room('hgath', { dim: 64 }, 64 * GIB)).not.toThrow();
  expect(() => room('ncf', { batch: 65_536, negatives: 100 }, 8 * GIB)).toThrow(/Lower (batch|negatives|dim) from/);
  expect(() => room('ease', { size: 12_000 }, 3 * GIB)).toThrow(
    /this machine has 3.0 GiB. Lower size from 12000 to 6000/,
  );
  expect(() => room('popularity', {}, GIB / 2)).toThrow(/Keep fewer rows/);
});

test.each(USES)('$name in $task has an estimate, and small data fits a small machine', async ({ name, task }) => {
  const { runs } = planStudy(await datasetOf(randomFiles()), { models: [name], task }, GIB / 2);
  expect(runs.at(-1).estimateMiB).toBeGreaterThan(200);
});

test('a plan is refused before anything is stored, and a searched run has room for any trial', async () => {
  const dataset = await datasetOf(randomFiles());
  expect(() => planStudy(dataset, { models: ['bpr'] }, GIB / 10)).toThrow(/would need about/);
  const runs = planStudy(dataset, { models: ['ncf'], search: 6 }).runs.filter(({ model }) => model === 'ncf');
  const estimates = runs.map(({ estimateMiB }) => estimateMiB);
  expect([new Set(estimates).size > 1, estimates.at(-1)]).toEqual([true, Math.max(...estimates)]);
});
