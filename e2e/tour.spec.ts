// Every screen, on data whose every id and title is hostile.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import axe from 'axe-core';
import { randomFiles } from '../src/core/testing/random-data';
import { kith, test, writeData } from './app';

const HOSTILE = `<img src=x onerror=alert(1)>'); DROP TABLE runs;--\\input{x}=1+1`;

function hostileFiles() {
  const { 'ratings.csv': ratings, 'trust.csv': trust } = randomFiles({ users: 60, items: 110 });
  const marked = (text) => text.replace(/^(\d+),(\d+)/gm, (_, a, b) => `${HOSTILE}${a},${HOSTILE}${b}`);
  const titles = Array.from({ length: 110 }, (_, item) => `${HOSTILE}${item},${HOSTILE} ${item},${HOSTILE}${item % 3}`);
  return {
    'ratings.csv': marked(ratings),
    'trust.csv': marked(trust),
    'items.csv': ['item,title,genre', ...titles].join('\n'),
  };
}

test('every screen passes axe in light and dark, and shows markup as text', async ({ start, folder }) => {
  const data = writeData(folder, hostileFiles());
  const trained = kith(folder, 'run', data, '--models', 'upsi,hgath', '--set', 'epochs=2', '--name', HOSTILE);
  const { page, button, panel, tab, choose, open, studyIs } = await start();
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await page.evaluate(axe.source);
  const check = async (screen, shown) => {
    await expect(shown).toBeVisible();
    const found = await page.evaluate(async () => {
      const faults = [];
      for (const [scheme, options] of [
        ['dark', { runOnly: ['color-contrast'] }],
        ['light', {}],
      ]) {
        document.documentElement.dataset.mantineColorScheme = scheme;
        await Promise.allSettled(
          document
            .getAnimations()
            .filter(({ effect }) => effect.getTiming().iterations === 1)
            .map(({ finished }) => finished),
        );
        for (const { id, nodes } of (await globalThis.axe.run({ ...options, resultTypes: ['violations'] })).violations)
          faults.push(
            `${scheme} ${id}: ${nodes[0].html.slice(0, 200)} ${nodes[0].any[0]?.message ?? ''} (${nodes.length})`,
          );
      }
      return [...faults, ...(document.querySelector('img[src=x]') ? ['markup was parsed'] : [])];
    });
    expect.soft(found, screen).toEqual([]);
  };
  const link = (name) => page.getByRole('navigation').getByRole('button', { name }).first().click();

  await check('welcome', button('Try the sample'));
  await trained;
  await link('my data');
  await check('dataset', button('Run the ablation'));
  for (const [name, shown] of [
    ['Distributions', page.locator('main svg text').first()],
    ['Users and items', page.getByRole('cell', { name: HOSTILE }).first()],
    ['Filters and split', page.getByRole('cell', { name: 'Training' })],
  ]) {
    await tab(name);
    await check(name, shown);
  }
  await button('New study').click();
  await page.getByRole('button', { name: 'Settings' }).first().click();
  await check('form', page.getByRole('status').getByText('runs on'));

  await link('my data');
  await button('Explore the graph').click();
  await check('communities', panel('Graph').getByRole('status').getByText('communities'));
  await page.getByRole('combobox', { name: 'Find a user or item' }).fill(`${HOSTILE}7`);
  await page.getByRole('option').first().click();
  await expect(page.locator('h1')).toContainText(HOSTILE);
  const focus = await page
    .locator('.graph > svg + div')
    .evaluate((element) => element._cyreg.cy.$('.focus').renderedPosition());
  await page.getByRole('figure').hover({ position: focus });
  await check('user', page.locator('.graph-card').getByText(HOSTILE).first());
  await page.getByRole('radiogroup', { name: 'View' }).getByText('Hyperedges').click();
  await check('hyperedges', page.getByRole('figure', { name: 'Incidence matrix' }));

  await link('1. ');
  await studyIs('Done');
  await check('study', panel('Test score').locator('svg text').first());
  for (const [name, shown] of [
    ['Slices', panel('Score by number of friends')],
    ['Coverage and novelty', panel('Coverage, novelty and popularity bias').locator('tbody')],
    ['Recipe', page.getByText('On the command line')],
  ]) {
    await tab(name);
    await check(name, shown);
  }
  await choose('More', 'Verify…');
  await check('verify', button('Verify'));
  await page.keyboard.press('Escape');
  await button('Recommendations').click();
  await check('explanation', panel('Why').getByRole('status').getByText(HOSTILE));
  await panel('Why').getByRole('button', { name: 'Export' }).click();
  await check('export', page.locator('.paper-tray img'));
  await page.keyboard.press('Escape');
  await link('All studies');
  await check('studies', panel('Studies').getByText(HOSTILE));
  await link('Devices');
  await check('devices', panel('simd').getByText('Available'));

  writeFileSync(join(data, 'ratings.csv'), `user,item,rating\na,b,${HOSTILE}\nc,d,4`);
  await open(data);
  await check('mapping', page.getByRole('dialog').getByRole('cell', { name: '<img src=x' }).first());
});
