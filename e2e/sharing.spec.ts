import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect } from '@playwright/test';
import { Random } from '../src/core/random';
import { numbersOf, processesOf } from '../src/core/testing/processes';
import { IS_QUICK } from '../src/core/testing/quick';
import { randomFiles } from '../src/core/testing/random-data';
import { kith, test, writeData } from './app';

const KILLS = Number(process.env.KITH_KILLS ?? 1);
const SETTINGS = ['epochs=12', 'patience=12'];
const options = (settings) => settings.flatMap((setting) => ['--set', setting]);

test('the window shows the runs of two commands as they train, and passes a study on', async ({ start, folder }) => {
  const data = writeData(folder, randomFiles({ users: 600 }));
  const { page, panel, button, choose, answerDialogs, studyIs } = await start();
  const commands = ['upsi', 'hgath'].map((model) =>
    kith(folder, 'run', data, '--models', model, ...options(['epochs=20', 'patience=20'])),
  );
  await page.getByRole('button', { name: /^\d\. UPSI/ }).click();
  await expect(page.getByRole('status')).toContainText('Running in another Kith process');
  const [{ runs }] = await Promise.all(commands);
  await studyIs('Done');
  await expect(panel('Results')).toContainText(runs[0].metrics['hr@10/sampled99'].toFixed(4));

  await answerDialogs(join(folder, 'ours.kith'));
  await choose('Export study', 'Archive, with the data…');
  await expect(page.getByRole('alert')).toContainText('Exported');
  await choose('Open a dataset', "A colleague's study…");
  await expect(page.locator('main')).toContainText('Imported from ours.kith');
  await choose('More', 'Verify…');
  await button('Verify').click();
  await expect(page.getByRole('table', { name: 'Verdicts' }).getByText('identical')).toHaveCount(2);
});

test('an app that is killed leaves no process, and its study resumes to the same numbers', async ({
  start,
  folder,
}) => {
  test.skip(IS_QUICK);
  test.setTimeout(180_000 * KILLS);
  const [data, random] = [writeData(folder, randomFiles({ users: 300 })), new Random('kills')];
  const began = performance.now();
  const { dataset, runs } = await kith(folder, 'run', data, '--models', 'upsi,bpr', ...options(SETTINGS));
  const duration = performance.now() - began;
  // Or its runs would be copied.
  await kith(folder, 'delete', '1', '--yes');

  let window = await start();
  for (let kills = 0; kills < KILLS;) {
    const request = { models: ['upsi', 'bpr'], settings: SETTINGS };
    const { value: id } = await window.page.evaluate(
      (args) => globalThis.kith.call('startStudy', ...args),
      [dataset, request],
    );
    await setTimeout(0.7 * duration * random.uniform());
    const app = window.app.process();
    app.kill('SIGKILL');
    await once(app, 'exit');
    await expect.poll(() => processesOf('pgid', app.pid)).toEqual([]);

    window = await start();
    await window.page.getByRole('button', { name: `${id}. UPSI and BPR` }).click();
    if ((await kith(folder, 'list')).studies[0].status !== 'done') {
      kills++;
      await window.studyIs('Interrupted');
      await window.button('Resume').click();
    }
    await window.studyIs('Done');
    expect(numbersOf((await kith(folder, 'compare', id)).runs.slice(1))).toEqual(numbersOf(runs));
    await kith(folder, 'delete', id, '--yes');
  }
});
