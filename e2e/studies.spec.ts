import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { IS_QUICK } from '../src/core/testing/quick';
import { SAMPLE, test } from './app';

test.skip(IS_QUICK);

test('a sweep is saved, run, checked for its network, exported, compared, cloned and deleted', async ({
  start,
  folder,
}) => {
  const { page, button, panel, tab, choose, open, answerDialogs, studyIs } = await start();
  const model = page.getByRole('group', { name: 'SocialMF', exact: true });
  const field = (name) => page.getByRole('textbox', { name, exact: true });
  await open(SAMPLE);
  await button('New study').click();
  await page.getByRole('combobox', { name: 'Preset' }).click();
  await page.getByRole('option', { name: 'UPSI by window w' }).click();
  await expect(page.getByRole('status')).toContainText('6 runs');

  await button('None').click();
  await model.getByRole('checkbox').check();
  await model.getByRole('button', { name: 'Settings' }).click();
  await field('dim').fill('8 16');
  await field('epochs').fill('2');
  await answerDialogs(join(folder, 'study.yaml'));
  await button('Save…').click();
  await expect(page.getByRole('alert')).toContainText('Exported');
  await button('Reset').click();
  await button('Load…').click();
  await expect(field('dim')).toHaveValue('8 16');
  await button('Start the study').click();
  await studyIs('Done');
  await expect(page.locator('h1')).toHaveText('SocialMF, dim swept, epochs=2');
  await expect(panel('Score by setting')).toContainText('dim');
  await tab('Slices');
  await expect(panel('Score by number of friends')).toContainText('SocialMF, dim=16');
  await tab('Coverage and novelty');
  await expect(panel('Coverage, novelty and popularity bias').locator('tbody tr')).toHaveCount(3);

  await answerDialogs(join(folder, 'bundle'));
  await choose('Export study', 'Bundle for a paper…');
  await expect(page.getByRole('alert').filter({ hasText: 'bundle' })).toContainText('Exported', { timeout: 60_000 });
  expect(readFileSync(join(folder, 'bundle', 'methods.md'), 'utf8')).toContain('The study varied dim');
  await choose('More', 'Annotate…');
  await field('Note').fill('<b>for Table 2</b>');
  await button('Save').click();
  await expect(page.locator('main')).toContainText('<b>for Table 2</b>');

  await button('Does the network help?').click();
  await expect(page.locator('h1')).toContainText('network check');
  await studyIs('Done');
  await expect(panel('Results')).toContainText('reused');
  await expect(page.getByRole('note')).toContainText(/links/);

  await page.getByRole('button', { name: 'All studies' }).click();
  for (const id of [1, 2]) await page.getByRole('checkbox', { name: `Choose study ${id}` }).check();
  await field('Filter').fill('table');
  await expect(panel('Studies').locator('tbody tr')).toHaveCount(1);
  await button('Compare 2').click();
  await expect(panel('Study 1, 2').locator('tbody tr')).toHaveCount(7);

  await page.getByRole('button', { name: /^2\. SocialMF/ }).click();
  await choose('More', 'Clone…');
  await expect(page.getByRole('status')).toContainText('7 runs');
  await page.getByRole('button', { name: /^2\. SocialMF/ }).click();
  await choose('More', 'Delete…');
  await button('Delete').click();
  await expect(panel('Studies').locator('tbody tr')).toHaveCount(1);
  expect(existsSync(join(folder, 'workspace', 'studies', '2'))).toBe(false);
});
