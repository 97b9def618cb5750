import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { SAMPLE, test } from './app';

test('a dropped folder opens, and so do files from the menu', async ({ start, folder }) => {
  const { app, page, panel, drop, answerDialogs } = await start();
  await expect(page.getByText('Drop a folder or files anywhere')).toBeVisible();
  await drop(SAMPLE);
  await expect(page.getByRole('group', { name: 'Users' })).toContainText('1,200');
  await expect(page.getByText('Synthetic', { exact: true })).toBeVisible();
  await expect(panel('Files')).toContainText('user, item, rating, time');

  const path = join(folder, "&lt; it's {mine}.csv");
  writeFileSync(path, 'user;item\na;x\na;x\nb;y\n');
  await answerDialogs(path);
  await app.evaluate(({ Menu }) => Menu.getApplicationMenu().getMenuItemById('open-folder').click());
  await expect(page.getByRole('heading', { level: 1 })).toHaveText("&lt; it's {mine}");
  await expect(page.getByRole('note')).toContainText('Merged 1 duplicate row');
});

test('bad input gets one message and changes nothing', async ({ start, folder }) => {
  const { page, button, open } = await start();
  const path = join(folder, 'ratings.csv');
  writeFileSync(path, 'user,item,rating\na,x,4\nb,y,<b>high</b>\n');
  await open(path);
  await expect(page.getByRole('alert')).toContainText('ratings.csv, line 3: the rating "<b>high</b>" is not a number.');
  await expect(page.getByText('Your datasets and their studies will be listed here.')).toBeVisible();

  writeFileSync(path, 'user,item,rating\na,x,4\n');
  await open(path);
  await button('Run the ablation').click();
  await expect(page.getByRole('alert')).toContainText('leaves the validation set empty');
  expect(await page.evaluate(() => window.kith.call('overview'))).toMatchObject({ value: { studies: [] } });
});

test('the page has no Node, cannot name a path, and its calls are checked', async ({ start }) => {
  const { page, button } = await start();
  await expect(button('Try the sample')).toBeVisible();
  expect(await page.evaluate(() => [typeof require, typeof process])).toEqual(['undefined', 'undefined']);
  await expect(page.evaluate((path) => window.kith.call('openPaths', [path]), SAMPLE)).rejects.toThrow('No handler');
  expect(await page.evaluate(() => window.kith.call('study', { id: 1 }))).toEqual({
    error: expect.stringContaining('expected string'),
  });
});

test('CiaoDVD opens with its published counts', async ({ start }) => {
  test.skip(!process.env.KITH_DATASETS, 'KITH_DATASETS is not set');
  const { page, open } = await start();
  await open(join(process.env.KITH_DATASETS, 'ciaodvd'));
  for (const [name, count] of Object.entries({
    Users: '17,615',
    Items: '16,121',
    Interactions: '72,345',
    Links: '40,133',
  })) {
    await expect(page.getByRole('group', { name })).toContainText(count);
  }
});
