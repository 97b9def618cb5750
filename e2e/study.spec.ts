import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { SAMPLE, test } from './app';

async function scoresIn(results) {
  const rows = await results.locator('tbody tr').allInnerTexts();
  return Object.fromEntries(rows.map((row) => [row.match(/\S+/)[0], row.match(/0\.\d{4}/)?.[0]]));
}

test('one click trains the sample; its charts export; all is still there after a restart', async ({
  start,
  folder,
}) => {
  const { app, page, button, panel, answerDialogs, studyIs } = await start();
  await button('Try the sample').click();
  await expect(page.getByRole('status')).toContainText(/about .* left/);
  await expect(panel('Validation by epoch')).toContainText('UP');
  await studyIs('Done');
  await expect(page.locator('main')).toContainText('sample (synthetic)');
  await expect(panel('Results')).toContainText('better than UP');
  await expect(panel('Test score')).toContainText('UPSI');

  const sampled = await scoresIn(panel('Results'));
  expect(Object.keys(sampled)).toEqual(['Popularity', 'UP', 'UPS', 'UPS-A', 'UPSI']);
  expect(Number(sampled.UPSI)).toBeGreaterThan(Number(sampled.UP));
  await panel('Results').getByRole('columnheader').getByText('MRR@10').hover();
  await expect(page.getByRole('tooltip')).toContainText('mrr@10/sampled99: 1 ÷ the rank');

  await panel('Results').getByText('all items').click();
  await expect(panel('Score by list length')).toContainText('HR@K (all items)');
  const full = await scoresIn(panel('Results'));
  expect(Number(full.UPSI)).toBeLessThan(Number(sampled.UPSI));

  for (const [chart, format, name] of [
    ['Test score', 'SVG', 'bars.svg'],
    ['Gain over the base model', 'PNG', 'gains'],
  ]) {
    await answerDialogs(join(folder, name));
    await panel(chart).getByRole('button', { name: 'Export' }).click();
    await page.getByRole('dialog').getByText(format).click();
    await button('Save').click();
    await expect(page.getByRole('alert').filter({ hasText: name })).toContainText('Exported');
  }
  expect(readFileSync(join(folder, 'bars.svg'), 'utf8')).toContain(`>${full.UPSI}</text>`);
  expect(readFileSync(join(folder, 'gains.png'), 'latin1').slice(1, 4)).toBe('PNG');
  await answerDialogs(join(folder, 'split'));
  await button('Export study').click();
  await page.getByRole('menuitem', { name: 'Split…' }).click();
  await expect(page.getByRole('alert').filter({ hasText: 'split' })).toContainText('Exported');
  expect(readdirSync(join(folder, 'split'))).toHaveLength(5);

  await page.getByTitle('Dark').click();
  await expect.poll(() => app.evaluate(({ nativeTheme }) => nativeTheme.shouldUseDarkColors)).toBe(true);
  await app.close();

  const again = await start();
  await again.studyIs('Done');
  expect(await scoresIn(again.panel('Results'))).toEqual(full);
  await expect(again.panel('Validation by epoch')).toContainText('UPSI');
  await expect(again.page.locator('html')).toHaveAttribute('data-mantine-color-scheme', 'dark');
});

test('a study can be cancelled and resumed, outlives a killed run, and is interrupted by quitting, which asks first', async ({
  start,
}) => {
  const { app, page, button, panel, open, workers, answerQuitting, studyIs } = await start();
  await open(SAMPLE);
  await page.getByRole('combobox', { name: 'Seeds' }).click();
  await page.getByRole('option', { name: '10' }).click();
  await button('Run the ablation').click();
  await expect.poll(workers).not.toEqual([]);
  await button('Cancel').click();
  await studyIs('Cancelled');
  await expect.poll(workers).toEqual([]);

  await button('Resume').click();
  await expect(panel('Results')).toContainText(/epoch \d+, about/);
  for (const pid of await workers()) process.kill(pid, 'SIGKILL');
  await expect(page.getByRole('note')).toContainText('was killed (SIGKILL)');
  await studyIs('Training');

  await answerQuitting('Keep training');
  await app.evaluate((electron) => electron.app.quit());
  await expect.poll(() => app.evaluate(() => globalThis.asked)).toBe(1);
  await studyIs('Training');

  await answerQuitting('Quit');
  await expect.poll(workers).not.toEqual([]);
  const running = await workers();
  await app.close();
  for (const pid of running) expect(() => process.kill(pid, 0)).toThrow('ESRCH');
  const again = await start();
  await expect(again.panel('Results')).toContainText('Interrupted');
  await expect(again.button('Resume')).toBeVisible();
});
