// Times a workspace of 2,000 runs in the real window, and the export of a figure.
import { join } from 'node:path';
import { Service } from '../src/core/service';
import { Workspace } from '../src/core/store/workspace';
import { CLI, freshFolder, realData, runKith, timed } from './programs';
import { printTargets } from './report';
import { clickUntil, inWindow, under } from './window';

const STUDIES = 100;

/** One study of 20 runs is trained. The others repeat it, so their runs are copies. */
async function crowdedWorkspace(): Promise<string> {
  const { workspace, result } = runKith(realData('ciaodvd'), 'popularity,mf,bpr,socialmf', '--seeds 5 --set epochs=3');
  const service = new Service(new Workspace(workspace), () => {
    throw new Error('A run was not reused.');
  });
  const study = service.study(result.study);
  for (let copy = 2; copy <= STUDIES; copy++) await service.start(result.dataset, { ...study, name: `Copy ${copy}` });
  await service.close();
  return workspace;
}

export async function studies(): Promise<void> {
  const workspace = await crowdedWorkspace();
  await inWindow(workspace, async (page) => {
    const all = page.getByRole('button', { name: 'All studies' });
    const [lists, filters, opened, compared]: number[][] = [[], [], [], []];
    for (const id of [99, 98, 97]) {
      lists.push(await clickUntil(all, '[aria-label=Studies] tbody tr'));
      const began = performance.now();
      await page.getByRole('textbox', { name: 'Filter' }).fill('copy 9');
      await page.getByText(/^19 of 100/).waitFor();
      filters.push(performance.now() - began);
      for (let other = id; other > id - 5; other--)
        await page.getByRole('checkbox', { name: `Choose study ${other}` }).check();
      compared.push(await clickUntil(page.getByRole('button', { name: 'Compare 5' }), 'tbody', 'SocialMF'));
      opened.push(
        await clickUntil(page.getByRole('button', { name: `${id}. Copy` }), '[aria-label=Results] tbody', 'SocialMF'),
      );
    }
    const exports = ['pdf', 'svg', 'png', 'tex'].map((format) => {
      const args = [
        'export',
        '1',
        '--figure',
        'metrics',
        '--out',
        join(freshFolder(), `a.${format}`),
        '--workspace',
        workspace,
      ];
      return 1000 * timed(process.execPath, [CLI, ...args]).wall;
    });
    printTargets([
      under('Listing', 300, lists),
      under('Filtering', 300, filters),
      under('Comparing five studies', 300, compared),
      under("Opening a study's table", 300, opened),
      under('kith export --figure, as PDF, SVG, PNG and pgfplots', 1000, exports),
    ]);
  });
}
