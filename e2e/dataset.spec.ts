import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { PUBLISHED_COUNTS } from '../src/core/testing/published-counts';
import { SAMPLE, test } from './app';

test('a dropped folder opens, with its charts, its users and items, and what filters leave', async ({
  start,
  folder,
}) => {
  const { app, page, button, panel, tab, drop, answerDialogs } = await start();
  await expect(page.getByText('Drop a folder, an archive or files anywhere')).toBeVisible();
  await drop(SAMPLE);
  await expect(page.getByRole('group', { name: 'Users' })).toContainText('1,200');
  await expect(page.getByText('Synthetic', { exact: true })).toBeVisible();
  await expect(panel('Files')).toContainText('user, item, rating, time');

  await tab('Distributions');
  await expect(page.getByRole('note')).toContainText('The network carries signal');
  await panel('Degree').getByRole('button', { name: 'Export' }).click();
  await page.getByRole('combobox', { name: 'Size' }).click();
  await page.getByRole('option', { name: 'IEEE column' }).click();
  await expect(page.getByRole('dialog')).toContainText('88.9 × 71.1 mm');
  await expect(page.getByAltText('Preview')).toHaveCSS('width', '336px');
  await page.getByRole('textbox', { name: 'Title' }).fill('Who <trusts>');
  await page.getByRole('dialog').getByText('SVG').click();
  await button('Copy').click();
  await expect.poll(() => app.evaluate(({ clipboard }) => clipboard.readText())).toContain('Who &lt;trusts&gt;');
  await answerDialogs(join(folder, 'degree'));
  await button('Save').click();
  await expect(page.getByRole('dialog')).toBeHidden();
  expect(readFileSync(join(folder, 'degree.svg'), 'utf8')).toMatch(/^<svg width="336"[^]*Incoming/);
  await panel('Degree').getByRole('button', { name: 'Export' }).click();
  await expect(page.getByRole('textbox', { name: 'Title' })).toHaveValue('Who <trusts>');
  await page.keyboard.press('Escape');

  await tab('Users and items');
  await page.getByRole('searchbox').fill('U1200');
  await expect(panel('Users and items').locator('tbody tr')).toHaveText([/^u1200/]);
  await tab('Filters and split');
  await page.getByRole('textbox', { name: 'K-core' }).fill('5');
  await expect(panel('What remains').locator('tbody tr')).toHaveText([
    /^All/,
    /^5-core/,
    /^Training/,
    /^Validation/,
    /^Test/,
  ]);
});

test('a doubt shows the mapping to correct; the dataset can be read anew, renamed and deleted', async ({
  start,
  folder,
}) => {
  const { app, page, button, panel, answerDialogs, studyIs } = await start();
  const path = join(folder, "&lt; it's {mine}.csv");
  writeFileSync(
    path,
    Array.from({ length: 60 }, (_, i) => `${i % 9};${i % 20};${1 + (i % 7)};${2 + (i % 3)}\n`).join(''),
  );
  await answerDialogs(path);
  await expect(button('Try the sample')).toBeVisible();
  await app.evaluate(({ Menu }) => Menu.getApplicationMenu().getMenuItemById('open-folder').click());
  await expect(page.getByRole('alert')).toContainText('columns 3 and 4 could each be the rating');
  await page.getByRole('combobox', { name: 'Column 4' }).selectOption('rating');
  await expect(page.getByRole('combobox', { name: 'Column 3' })).toHaveValue('unused');
  await button('Open').click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText("&lt; it's {mine}");
  await expect(page.getByRole('group', { name: 'Ratings' })).toContainText('2 to 4');

  const more = async (name) => {
    await button('More').click();
    await page.getByRole('menuitem', { name }).click();
  };
  await more('another way');
  await expect(page.getByRole('combobox', { name: 'Column 4' })).toHaveValue('rating');
  await button('Cancel').click();
  await more('Rename');
  await page.getByRole('textbox', { name: 'Name' }).fill('Films');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Films');

  await panel('UPSI ablation').getByRole('button', { name: 'Run the ablation' }).click();
  await button('Cancel').click();
  await studyIs('Cancelled');
  await button('Films').click();
  await more('Delete');
  await expect(page.getByRole('dialog')).toContainText('1. UPSI ablation (5 runs)');
  await button('Delete').click();
  await expect(page.getByText('Your datasets and their studies will be listed here.')).toBeVisible();
});

test('bad input gets one message and changes nothing, and a long read can be cancelled', async ({ start, folder }) => {
  const { page, button, open, workers } = await start();
  const path = join(folder, 'ratings.csv');
  writeFileSync(path, 'user,item,rating\na,x,4\nb,y,<b>high</b>\n');
  await open(path);
  await expect(page.getByRole('alert')).toContainText('ratings.csv, line 3: the rating "<b>high</b>" is not a number.');
  await button('Cancel').click();

  writeFileSync(path, `user,item\n${'"a","b"\n'.repeat(8e6)}`);
  await open(path);
  await expect(page.getByRole('dialog')).toContainText('Reading ratings.csv');
  await button('Cancel').click();
  await expect.poll(workers).toEqual([]);
  await expect(page.getByText('Your datasets and their studies will be listed here.')).toBeVisible();

  writeFileSync(path, 'user,item,rating\na,x,4\n');
  await open(path);
  await button('Run the ablation').click();
  await expect(page.getByRole('alert')).toContainText('leaves the validation set empty');
  expect(await page.evaluate(() => window.kith.call('overview'))).toMatchObject({ value: { studies: [] } });
});

test('the real datasets open with their published counts', async ({ start }) => {
  test.skip(!process.env.KITH_DATASETS, 'KITH_DATASETS is not set');
  const { page, open } = await start();
  for (const [path, counts] of PUBLISHED_COUNTS) {
    await open(join(process.env.KITH_DATASETS, path));
    for (const [name, i] of Object.entries({ Users: 0, Items: 1, Interactions: 2, Links: 4 })) {
      await expect(page.getByRole('group', { name })).toContainText(name + counts[i].toLocaleString('en-US'));
    }
    await expect.poll(() => page.evaluate(() => document.querySelector('[role=dialog]'))).toBeNull();
  }
  await open(join(process.env.KITH_DATASETS, 'formats', 'truncated'));
  await expect(page.getByRole('alert').last()).toContainText(
    /soc-Epinions1\.txt\.gz, line \d+: the file is damaged or cut short/,
  );
});
