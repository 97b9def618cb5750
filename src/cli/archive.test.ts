import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync, zipSync } from 'fflate';
import { expect, onTestFinished, test } from 'vitest';
import { readArchive } from '../core/archive/read';
import { verify } from '../core/archive/verify';
import { writeArchive } from '../core/archive/write';
import { SCHEMA_VERSION } from '../core/store/schema';
import { Workspace } from '../core/store/workspace';
import { folderWith, releasedWorkspace } from '../core/testing/fixtures';
import { numbersOf } from '../core/testing/processes';
import { session } from './testing/session';

function open(folder = folderWith()) {
  const workspace = new Workspace(folder);
  onTestFinished(() => workspace.close());
  return workspace;
}

/** The archive of a released study, after `change` has had its manifest and its entries. */
async function changedArchive(change = () => {}, format = 3) {
  const path = join(folderWith(), 'study.kith');
  await writeArchive(open(releasedWorkspace(format)), '1', path);
  const entries = unzipSync(readFileSync(path));
  const manifest = JSON.parse(Buffer.from(entries['study.json']));
  change(manifest, entries);
  writeFileSync(path, zipSync({ ...entries, 'study.json': Buffer.from(JSON.stringify(manifest)) }));
  return path;
}

test('a colleague imports a study, trains it again to the same numbers, and never reuses its runs', () => {
  const [author, colleague, path] = [session(), session(), join(folderWith(), 'Studie für 李.kith')];
  const study = ['run', author.data, '--models', 'upsi', '--set', 'epochs=2'];
  const { runs } = author.json(...study);
  author.json('export', '1', '--archive', '--out', path);
  expect(Buffer.from(unzipSync(readFileSync(path))['study.json']).toString()).not.toContain(author.data);
  expect(colleague.json('import', path).study).toBe('1');
  expect(numbersOf(colleague.json('compare', '1').runs.slice(1))).toEqual(numbersOf(runs));
  expect(colleague.json('verify', '1', '--retrain').runs).toMatchObject([{ gap: 0 }, { gap: 0, verdict: 'identical' }]);
  expect(colleague.json(...study).runs[0].isReused).toBe(false);
});

test.each(Array.from({ length: SCHEMA_VERSION }, (_, i) => i + 1))(
  'a study of workspace format %i travels whole',
  async (format) => {
    const [author, colleague] = [open(releasedWorkspace(format)), open()];
    const copy = colleague.studies.get(await readArchive(colleague, await changedArchive(undefined, format)));
    const own = author.studies.get('1');
    const contents = (workspace, { runs, dataset }) => ({
      data: workspace.datasets.load(dataset.id).data,
      runs: runs.map((run) => [
        { ...run, id: 0 },
        workspace.runs.read(run.id, 'users'),
        workspace.readWeights('1', run),
      ]),
    });
    expect(contents(colleague, copy)).toEqual(contents(author, own));
    expect(copy).toMatchObject({ name: own.name, created: own.created, protocol: own.protocol, dataset: own.dataset });
  },
);

test('verifying finds a changed metric, changed results and changed weights', async () => {
  const path = await changedArchive(({ runs }, entries) => {
    runs[1].metrics['hr@10/full'] += 0.01;
    entries['runs/3.bin'].fill(0, -runs[2].layout.slice(4).reduce((total, { length }) => total + length, 0) - 100);
    entries['runs/5.safetensors'].fill(0, -6000);
  });
  const workspace = open();
  const runs = await verify(
    workspace,
    { study: await readArchive(workspace, path), retrain: false, threads: 1 },
    () => {},
  );
  expect(runs.map(({ verdict }) => verdict === 'differs')).toEqual([false, true, true, false, true]);
});

test.each([
  [
    /not the data/,
    ({ dataset }, entries) =>
      (entries['data.bin'][
        dataset.layout
          .slice(
            0,
            dataset.layout.findIndex(({ name }) => name.endsWith('rating')),
          )
          .reduce((at, { length }) => at + length, 0)
      ] ^= 1),
  ],
  [/newer Kith/, (manifest) => manifest.format++],
  [/damaged/, (_, entries) => delete entries['runs/3.safetensors']],
  [/damaged/, ({ runs }) => (runs[1].settings.dim = '8; rm -rf')],
  [/damaged/, ({ runs }) => (runs[1].layout[0].name = 'users.__proto__.polluted')],
  [/damaged/, (_, entries) => (entries['../outside'] = Buffer.from('x'))],
])('a bad archive is refused (%s) and adds nothing', async (message, change) => {
  const workspace = open();
  await expect(readArchive(workspace, await changedArchive(change))).rejects.toThrow(message);
  expect([workspace.datasets.list(), {}.polluted]).toEqual([[], undefined]);
});
