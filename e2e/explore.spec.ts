import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { kith, SAMPLE, test } from './app';

test('the explorer drills from communities to a user and their hyperedges, goes back, and exports', async ({
  start,
  folder,
}) => {
  const { page, button, panel, open, answerDialogs } = await start();
  const [title, drawn] = [
    page.getByRole('heading', { level: 1 }),
    page.getByRole('group', { name: 'Drawn' }).getByRole('button'),
  ];
  const notes = panel('Graph').getByRole('status');
  await open(SAMPLE);
  await button('Explore the graph').click();
  await expect(notes).toContainText('finds 30 communities');
  await expect(drawn).toHaveCount(20);
  await button('Show more').click();
  await expect(drawn).toHaveCount(30);

  // Cytoscape keeps its instance on its container.
  const place = await page
    .locator('.graph > svg + div')
    .evaluate((element) => element._cyreg.cy.$id('c1').renderedPosition());
  await page.getByRole('figure').click({ position: place });
  await expect(title).toHaveText('Community 2');
  await page.getByRole('combobox', { name: 'Find a user or item' }).fill('u7');
  await page.getByRole('option', { name: 'u7', exact: true }).click();
  await expect(title).toHaveText('User u7');
  await page.getByLabel('Two hops').check();
  await expect(notes).toContainText('At two hops');
  await button('Back').click();
  await expect(title).toHaveText('Community 2');
  await button('Forward').click();

  await page.getByRole('radiogroup', { name: 'View' }).getByText('Hyperedges').click();
  await expect(title).toHaveText('Hyperedges of user u7');
  await page.getByRole('figure', { name: 'Incidence matrix' }).locator('rect[rx]').first().click();
  await expect(page.getByRole('table', { name: 'Members' })).toContainText('centre');
  const hull = page.locator('.graph path[stroke-width="2.5"]');
  const [outline, graph] = [await hull.getAttribute('d'), await page.locator('.graph').boundingBox()];
  const { x, y } = await page
    .locator('.graph > svg + div')
    .evaluate((element) => element._cyreg.cy.$('.focus').renderedPosition());
  await page.mouse.move(graph.x + x, graph.y + y);
  await page.mouse.down();
  await page.mouse.move(graph.x + 10, graph.y + 10, { steps: 4 });
  await page.mouse.up();
  await expect(hull).not.toHaveAttribute('d', outline);

  for (const [name, file, contents] of [
    ['SVG', 'view.svg', await hull.getAttribute('d')],
    ['GraphML, for Gephi', 'view.graphml', '>hyperedge<'],
  ]) {
    await answerDialogs(join(folder, file));
    await button('Export').click();
    await page.getByRole('menuitem', { name, exact: true }).click();
    await expect(page.getByRole('alert').filter({ hasText: file })).toBeVisible();
    expect(readFileSync(join(folder, file), 'utf8')).toContain(contents);
  }
});

test('a recommendation is explained, changes in a what-if, and is set beside the variants', async ({
  start,
  folder,
}) => {
  await kith(folder, 'run', SAMPLE, '--preset', 'upsi-ablation', '--set', 'epochs=1');
  const { page, button, panel, tab, answerDialogs } = await start();
  await page.getByRole('button', { name: /^1\. / }).click();
  await button('Recommendations').click();
  await expect(panel('Why').getByRole('status')).toContainText(/^The .* ranks 1, lifted mostly by/);
  await expect(panel('Why').getByRole('table', { name: 'Friends' })).toContainText('Attention');
  await expect(panel('In the graph')).toContainText('Width shows attention');

  const list = panel('Recommendations').locator('tbody');
  const before = await list.innerText();
  await panel('What if').getByRole('checkbox', { name: 'Friends' }).uncheck();
  await expect(list).toContainText('▲');
  await button('Switch all on').click();
  await expect.poll(() => list.innerText()).toBe(before);

  await page.getByRole('combobox', { name: 'Why not' }).fill('m599');
  await page.getByRole('option', { name: '(m599)' }).click();
  await expect(list.locator('tr')).toHaveCount(11);
  await answerDialogs(join(folder, 'why.pdf'));
  await panel('Why').getByRole('button', { name: 'Export' }).click();
  await button('Save').click();
  await expect(page.getByRole('dialog')).toBeHidden();
  expect(readFileSync(join(folder, 'why.pdf'), 'latin1')).toMatch(/^%PDF/);

  await button('Cold').click();
  await tab('UP to UPSI');
  await expect(panel('Ranks under each variant').getByRole('columnheader')).toHaveText([
    'Item',
    'UP',
    'UPS',
    'UPS-A',
    'UPSI',
  ]);
  await answerDialogs(join(folder, 'top.csv'));
  await button("Export everyone's").click();
  await expect(page.getByRole('alert').filter({ hasText: 'top.csv' })).toBeVisible();
  expect(readFileSync(join(folder, 'top.csv'), 'utf8').trim().split('\n')).toHaveLength(12_001);
});
