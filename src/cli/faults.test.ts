import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, onTestFinished, test } from 'vitest';
import { folderWith, randomFiles, releasedWorkspace } from '../core/testing/fixtures';
import { session } from './testing/session';

const hasNamespaces = spawnSync('unshare', ['--map-root-user', '--mount', '--net', 'true']).status === 0;

/** A real disk of 4 MiB, which only the commands that go `through` see. They have no network either. */
async function smallDisk() {
  const disk = folderWith();
  const script = 'mount -t tmpfs -o size=4m none "$0" && echo && cat';
  const holder = spawn('unshare', ['--map-root-user', '--mount', '--net', 'sh', '-c', script, disk]);
  onTestFinished(() => holder.kill());
  await once(holder.stdout, 'data');
  const through = ['nsenter', '--preserve-credentials', '--user', '--mount', '--net', '--target', String(holder.pid)];
  const shell = (command) =>
    spawnSync(through[0], [...through.slice(1), 'sh', '-c', `cd "$0"; ${command}`, disk], { encoding: 'utf8' }).stdout;
  return { disk, shell, ...session(join(disk, 'workspace'), { through }) };
}

describe.runIf(hasNamespaces)('on a disk of its own', () => {
  test('a full disk stops a run and an export with that cause, and the study resumes once there is room', async () => {
    const { disk, shell, data, json, refusal } = await smallDisk();
    const { runs } = json('run', data, '--models', 'popularity');
    shell('echo earlier > split.kith; head -c 3500000 /dev/zero > filler');
    expect(refusal('run', data, '--models', 'bpr', '--set', 'dim=512', '--set', 'epochs=1')).toContain(
      'The disk is full',
    );
    shell('cat /dev/zero >> filler');
    expect(refusal('export', '1', '--archive', '--out', join(disk, 'split.kith'))).toContain('The disk is full');
    expect(shell('rm filler; cat split.kith; ls')).toBe('earlier\nsplit.kith\nworkspace\n');
    expect(json('compare', '1').runs[0].metrics).toEqual(runs[0].metrics);
    expect(json('resume', '2').runs[0].status).toBe('done');
  });

  test('a database that fills the disk in the middle of a study says so', async () => {
    const { shell, data, json, refusal } = await smallDisk();
    shell('head -c 3400000 /dev/zero > filler');
    expect(refusal('run', data, '--models', 'popularity', '--seeds', '100')).toContain('The disk is full');
    shell('rm filler');
    expect(json('list').studies).toMatchObject([{ status: expect.stringMatching(/interrupted|failed/) }]);
  });

  test('a read-only folder is named, as a workspace and for an export', async () => {
    const { disk, shell, data, json, refusal } = await smallDisk();
    json('run', data, '--models', 'popularity');
    shell('mkdir locked; mount -t tmpfs -o ro none locked');
    expect(refusal('export', '1', '--table', '--out', join(disk, 'locked', 'table.csv'))).toContain('read-only disk');
    shell('mount -o remount,bind,ro .');
    expect(refusal('edit', '1', '--name', 'new')).toContain('read-only');
  });
});

test('a study outlives its files, and changed files are another dataset', () => {
  const { data, json, refusal } = session();
  const first = json('run', data, '--models', 'popularity');
  const recipe = join(folderWith(), 'study.yaml');
  renameSync(data, `${data} moved`);
  json('export', '1', '--recipe', '--out', recipe);
  expect(refusal('run', data, '--study', recipe)).toContain('does not exist');
  writeFileSync(join(`${data} moved`, 'ratings.csv'), randomFiles({ seed: 1 })['ratings.csv']);
  const second = json('run', `${data} moved`, '--study', recipe);
  expect([second.dataset === first.dataset, second.notes.join()]).toEqual([
    false,
    expect.stringContaining('other data'),
  ]);
  expect(json('verify', '1').verified).toBe(true);
});

test('missing weights and a damaged or emptied database are named, and nothing is touched', () => {
  const { workspace, data, json, refusal } = session(releasedWorkspace(3));
  rmSync(join(workspace, 'studies/1/run-2.safetensors'));
  expect(refusal('recommend', '2', '--user', 'u3')).toContain('weights of run 2 are missing');
  expect(json('compare', '1').runs[1].metrics['ndcg@10/full']).toBeCloseTo(0.3756, 4);

  const path = join(workspace, 'kith.sqlite');
  for (const [bytes, message] of [
    [readFileSync(path).fill(7, 8192), 'kith.sqlite is damaged'],
    [Buffer.alloc(0), 'missing or empty'],
  ]) {
    writeFileSync(path, bytes);
    expect(refusal('run', data, '--models', 'bpr')).toContain(message);
    expect([readFileSync(path).equals(bytes), readdirSync(join(workspace, 'studies'))]).toEqual([true, ['1']]);
  }
});

test('input past a limit is refused within 10 s and 256 MiB of heap', () => {
  const env = { ...process.env, NODE_OPTIONS: '--max-old-space-size=256' };
  const { data, refusal } = session(undefined, { timeout: 10_000, env });
  const rows = gzipSync('1,2,3\n'.repeat(2e6));
  const aliases = Array.from({ length: 30 }, (_, i) => `a${i + 1}: &a${i + 1} [*a${i}, *a${i}, *a${i}]`);
  const values = Array.from({ length: 500 }, (_, i) => i + 10).join();
  const inspecting = (name, contents) => ['inspect', folderWith({ [name]: contents })];
  const huge = folderWith({ 'ratings.csv': 'user,item\na,b\n'.repeat(2e5) });
  spawnSync('truncate', ['-s', '9G', join(huge, 'ratings.csv')]);
  for (const [message, args] of [
    [/larger than 8 GB/, ['inspect', huge]],
    [/unpacks to more than/, inspecting('ratings.csv.gz', Buffer.concat(Array(200).fill(rows)))],
    [/longer than 16 MB/, inspecting('ratings.csv', `user,item\n${'a,b\n'.repeat(3e5)}${'x'.repeat(3e7)}`)],
    [/5 levels/, inspecting(`${'deep/'.repeat(30)}ratings.csv`, 'user,item\na,b\n')],
    [/16 deep/, inspecting('ratings.json', `[{"user":${'['.repeat(1e6)}${']'.repeat(1e6)},"item":1}]`)],
    [
      /not a study file/,
      ['run', data, '--study', join(folderWith({ 's.yaml': ['a0: &a0 x', ...aliases].join('\n') }), 's.yaml')],
    ],
    [
      /at most 5,000 runs/,
      ['run', data, '--models', 'bpr', ...['dim', 'epochs', 'batch'].flatMap((key) => ['--sweep', `${key}=${values}`])],
    ],
  ])
    expect.soft(refusal(...args)).toMatch(message);
});
