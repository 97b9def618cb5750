import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { Random } from '../core/random';
import { folderWith, randomFiles } from '../core/testing/fixtures';
import { numbersOf, processesOf } from '../core/testing/processes';
import { session } from './testing/session';

const KILLS = Number(process.env.KITH_KILLS ?? 1);
const STUDY = ['--models', 'upsi,bpr', '--set', 'epochs=6', '--set', 'patience=6'];

const weightsOf = ({ workspace }) =>
  [2, 3].map((run) => readFileSync(join(workspace, `studies/1/run-${run}.safetensors`)));

test(
  'killed at any moment, the command or a training process leaves a study that resumes to the same numbers',
  { timeout: 180_000 * KILLS },
  async () => {
    const [whole, began] = [session(undefined, { threads: 2 }), performance.now()];
    const { runs } = whole.json('run', whole.data, ...STUDY);
    const [duration, random] = [performance.now() - began, new Random('kills')];

    const tally = { command: 0, worker: 0, beforeTheStudy: 0 };
    while (tally.command + tally.worker < 2 * KILLS) {
      const victim = tally.command < KILLS ? 'command' : 'worker';
      const broken = session(undefined, { threads: 2, detached: true });
      const command = broken.start('run', whole.data, ...STUDY);
      const exit = once(command, 'exit');
      await setTimeout(duration * random.uniform());
      const [pid] = victim === 'command' ? [command.pid] : processesOf('ppid', command.pid);
      if (pid && command.exitCode === null) spawnSync('kill', ['-KILL', String(pid)]);
      await exit;
      await expect.poll(() => processesOf('pgid', command.pid), { timeout: 5000 }).toEqual([]);

      const [study] = broken.json('list').studies;
      // It may have ended first.
      if (study?.status === 'done') continue;
      expect(study?.status ?? 'interrupted').toBe('interrupted');
      const resumed = study ? broken.json('resume', '1') : broken.json('run', whole.data, ...STUDY);
      expect(numbersOf(resumed.runs)).toEqual(numbersOf(runs));
      expect(weightsOf(broken).map((bytes, i) => bytes.equals(weightsOf(whole)[i]))).toEqual([true, true]);
      const database = new Database(join(broken.workspace, 'kith.sqlite'));
      expect(database.pragma('integrity_check', { simple: true })).toBe('ok');
      database.close();
      tally[study ? victim : 'beforeTheStudy']++;
    }
    if (process.env.KITH_KILLS) console.log(tally);
  },
);

test('an export that is killed leaves the file that was there', async () => {
  const { json, start } = session();
  json('run', folderWith(randomFiles({ users: 4000 })), '--models', 'popularity');
  const out = join(folderWith(), 'lists.csv');
  writeFileSync(out, 'earlier');
  const command = start('export', '1', '--recommendations', '--top', '100', '--out', out);
  await expect.poll(() => existsSync(`${out}.kith-part`), { interval: 5, timeout: 20_000 }).toBe(true);
  command.kill('SIGKILL');
  await once(command, 'exit');
  expect(readFileSync(out, 'utf8')).toBe('earlier');
});
