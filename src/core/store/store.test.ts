import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import Database from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { planStudy } from '../studies/plan';
import { datasetOf, folderWith, randomFiles, releasedWorkspace } from '../testing/fixtures';
import { derivedCache } from './derived';
import { toSafetensors } from './safetensors';
import { SCHEMA_VERSION } from './schema';
import { Workspace } from './workspace';

function open(folder, options) {
  const workspace = new Workspace(folder, options);
  onTestFinished(() => workspace.close());
  return workspace;
}

test('a dataset comes back whole, with or without ratings and links, and is kept once', async () => {
  const folder = folderWith();
  const bare = {
    ...(await datasetOf({ 'ratings.csv': "user,item\n__proto__,'); DROP TABLE runs; --\n" })),
    name: "O'Brien",
  };
  for (const dataset of [await datasetOf(randomFiles()), bare, bare]) {
    open(folder).datasets.save(dataset);
    expect(open(folder).datasets.load(dataset.id)).toEqual(dataset);
  }
  expect(open(folder).datasets.list()).toHaveLength(2);
});

test('a renamed dataset keeps its name when its files are opened again', async () => {
  const [{ datasets }, dataset] = [open(folderWith()), await datasetOf(randomFiles())];
  datasets.save(dataset);
  datasets.rename(dataset.id, ' Mine ');
  datasets.save(dataset, ['elsewhere']);
  expect([datasets.info(dataset.id).name, datasets.paths(dataset.id)]).toEqual([
    'Mine',
    [join(process.cwd(), 'elsewhere')],
  ]);
  expect(() => datasets.rename(dataset.id, ' ')).toThrow(/from 1 to 200 characters/);
});

test('a workspace of format 1 opens whole', () => {
  const folder = releasedWorkspace(1);
  const old = new Database(join(folder, 'kith.sqlite'));
  old
    .exec(`UPDATE datasets SET summary = json_insert(summary, '$.warnings[#]', 'They may use different user ids.')`)
    .close();
  const { datasets, studies, runs } = open(folder);
  const { dataset, runs: trained } = studies.get('1');
  expect(dataset).toMatchObject({
    name: 'films',
    summary: { interactions: 221, givenSplit: null, alerts: ['They may use different user ids.'] },
  });
  expect(datasets.load(dataset.id).data.interactions.time).toHaveLength(221);
  expect(trained.map(({ model, metrics }) => [model, metrics['hr@10/full'].toFixed(4)])).toEqual([
    ['popularity', '0.7692'],
    ['upsi', '0.6923'],
    ['hgath', '0.7692'],
  ]);
  expect(runs.read(trained[1].id, 'users').heldOut.columns).toHaveLength(22);
  const { epochs, bestEpoch } = trained[1];
  expect(trained[1]).toMatchObject({ links: 'real', role: 'plain', validation: epochs[bestEpoch - 1].validation });
});

test('a workspace of format 2 opens whole', () => {
  const { name, annotation, runs } = open(releasedWorkspace(2)).studies.get('1');
  expect([name, annotation]).toEqual(['Kept', 'A note']);
  expect(
    runs.slice(1).map(({ model, metrics, estimateMiB }) => [model, metrics['ndcg@10/full'].toFixed(4), estimateMiB]),
  ).toEqual([
    ['upsi', '0.3756', 1024],
    ['hgath', '0.3232', 1024],
    ['lightgcn', '0.1665', 1024],
  ]);
});

test('a workspace of format 3 opens whole', () => {
  const { runs } = open(releasedWorkspace(3)).studies.get('1');
  expect(
    runs
      .slice(1)
      .map((run) => [run.model, run.metrics['ndcg@10/full'].toFixed(4), run.estimateMiB, run.backend, run.device]),
  ).toEqual([
    ['upsi', '0.3756', 242, 'simd', null],
    ['hgath', '0.2702', 241, 'simd', null],
    ['lightgcn', '0.1665', 241, 'simd', null],
    ['blend', '0.3715', 249, 'simd', null],
  ]);
});

test('a workspace of format 4 opens whole', () => {
  const [, upsi] = open(releasedWorkspace(4)).studies.get('1').runs;
  expect([upsi.metrics['ndcg@10/full'].toFixed(4), upsi.backend, upsi.device]).toEqual(['0.3756', 'simd', 'AMD EPYC']);
});

test('a run keeps its curve, its results and its first ending', async () => {
  const [{ datasets, studies, runs }, dataset] = [open(folderWith()), await datasetOf(randomFiles())];
  datasets.save(dataset);
  const id = studies.add(dataset.id, planStudy(dataset, { models: ['up'] }));
  const [first, second] = studies.get(id).runs;
  const ranks = { above: Int32Array.of(3), tied: Int32Array.of(1) };
  const users = {
    heldOut: { offsets: Int32Array.of(0, 1), columns: Int32Array.of(5) },
    full: ranks,
  };
  const outcome = { bestEpoch: 1, metrics: { 'hr@5/full': 1 / 3 }, seconds: { total: 2 } };
  const structures = { hyperedges: { social: users.heldOut } };
  const epoch = { epoch: 1, loss: 0.7, validation: 0.1, seconds: 2 };

  for (const run of [first, second]) runs.addEpoch(run.id, epoch);
  runs.finish(first.id, { ...outcome, users, structures }, 100);
  runs.stopActive(id, 'cancelled');
  runs.finish(second.id, { ...outcome, users, structures }, 100);
  expect(studies.get(id).runs).toMatchObject([
    { status: 'done', epochs: [epoch], ...outcome },
    { status: 'cancelled', bestEpoch: null },
  ]);
  expect([runs.read(first.id, 'users'), runs.read(first.id, 'structures')]).toEqual([users, structures]);

  runs.requeueUnfinished(id);
  expect(studies.get(id).runs).toMatchObject([
    { status: 'done', epochs: [epoch] },
    { status: 'queued', epochs: [] },
  ]);
});

test('reading a workspace that does not exist makes none', () => {
  const folder = join(folderWith(), 'new');
  expect(open(folder, { create: false }).studies.list()).toEqual([]);
  expect(existsSync(folder)).toBe(false);
});

test('a workspace from a newer Kith, or a damaged one, is refused and left as it was', () => {
  const [newer, damaged] = [folderWith(), folderWith({ 'kith.sqlite': 'not a database, but long enough to be read' })];
  new Database(join(newer, 'kith.sqlite')).exec(`PRAGMA user_version = ${SCHEMA_VERSION + 1}`).close();
  for (const [folder, message] of [
    [newer, /newer Kith/],
    [damaged, /cannot be opened.*is damaged/],
  ]) {
    const contents = () => readdirSync(folder).map((name) => readFileSync(join(folder, name)));
    const before = contents();
    expect(() => new Workspace(folder)).toThrow(message);
    expect(contents()).toEqual(before);
  }
});

test('derived data is computed once for the same inputs, also by runs at the same time', async () => {
  const folder = folderWith();
  let computed = 0;
  const derive = (...inputs) =>
    derivedCache(folder)('topics', inputs, () => setTimeout(30, Float32Array.of(++computed)));
  const same = await Promise.all([derive(Int32Array.of(1, 2), 8), derive(Int32Array.of(1, 2), 8)]);
  const others = [await derive(Int32Array.of(1, 3), 8), await derive(Int32Array.of(1, 2), 9)];
  expect([...same, ...others].map(([value]) => value)).toEqual([1, 1, 2, 3]);
});

test('weights are laid out as safetensors specifies', () => {
  const weights = {
    a: { shape: [1, 2], values: Float32Array.of(1, 2) },
    b: { shape: [1, 1], values: Float32Array.of(-3) },
  };
  const file = toSafetensors(weights, { note: 'é' });
  const start = 8 + Number(file.readBigUInt64LE());
  expect(JSON.parse(file.toString('utf8', 8, start))).toEqual({
    __metadata__: { note: 'é' },
    a: { dtype: 'F32', shape: [1, 2], data_offsets: [0, 8] },
    b: { dtype: 'F32', shape: [1, 1], data_offsets: [8, 12] },
  });
  expect([start % 8, file.length - start, file.readFloatLE(start + 8)]).toEqual([0, 12, -3]);
});
