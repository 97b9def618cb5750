// Times the real window, from a click until the result has been painted.
import { join } from 'node:path';
import { _electron, type Locator, type Page } from '@playwright/test';
import { median } from '../src/core/arrays';
import { freshFolder, realData, runKith } from './programs';
import { printTargets, type Target } from './report';

export async function inWindow(
  workspace: string,
  use: (page: Page, choose: (path: string) => Promise<void>) => Promise<void>,
): Promise<void> {
  const sandbox = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  const app = await _electron.launch({
    executablePath: process.env.KITH_ELECTRON,
    args: [join(import.meta.dirname, '..'), ...sandbox, `--user-data-dir=${freshFolder()}`, '--workspace', workspace],
    env: Object.fromEntries(Object.entries(process.env).filter(([name]) => name !== 'ELECTRON_RUN_AS_NODE')) as Record<
      string,
      string
    >,
  });
  const page = await app.firstWindow();
  page.setDefaultTimeout(120_000);
  const choose = (path: string): Promise<void> =>
    app.evaluate(
      ({ dialog }, filePaths) =>
        void Object.assign(dialog, { showOpenDialog: Promise.resolve.bind(Promise, { filePaths }) }),
      [path],
    );
  await use(page, choose).finally(() => app.close());
}

/** Until an element of `selector` has text that matches. Measured in the page, so that driving it costs nothing. */
export async function clickUntil(target: Locator, selector: string, pattern = '.'): Promise<number> {
  await target.waitFor();
  // The machine settles first.
  await target.page().waitForTimeout(700);
  return target.evaluate(
    async (element: HTMLElement, [wanted, source]) => {
      const began = performance.now();
      element.click();
      do await new Promise(requestAnimationFrame);
      while (![...document.querySelectorAll(wanted)].some(({ textContent }) => new RegExp(source).test(textContent)));
      await new Promise(requestAnimationFrame);
      return performance.now() - began;
    },
    [selector, pattern],
  );
}

export const under = (name: string, limit: number, times: number[]): Target => [
  `${name}: under ${limit} ms`,
  times.length > 1
    ? `median ${median(times).toFixed(0)} ms, slowest ${Math.max(...times).toFixed(0)} ms`
    : `${times[0].toFixed(0)} ms`,
  Math.max(...times) < limit,
];

/** The models train for one epoch in the rating task, since a score costs the same however well it was trained. */
export async function exploring(): Promise<void> {
  const workspace =
    process.env.KITH_WORKSPACE ?? runKith(realData('epinions'), 'upsi,hgath', '--task rating --set epochs=1').workspace;
  const targets: Target[] = [];
  await inWindow(workspace, async (page) => {
    const button = (name: string | RegExp): Locator => page.getByRole('button', { name, exact: true }).first();
    const option = async (search: string, user: string): Promise<Locator> => {
      await page.getByRole('combobox', { name: search }).fill(user);
      return page.getByRole('option', { name: user, exact: true }).first();
    };
    await button('epinions').click();
    targets.push(
      under('Overview, with nothing loaded', 2000, [
        await clickUntil(button('Explore the graph'), 'h1', '^Communities'),
      ]),
    );

    const users = await page.evaluate<string[]>(`(async () => {
      const { value: { datasets } } = await kith.call('overview');
      const { id } = datasets.find(({ name }) => name === 'epinions');
      const at = async (sort, from) => (await kith.call('directory', id, { of: 'users', search: '', sort, isDescending: true, from, count: 1 })).value.rows[0].id;
      return Promise.all([at('incoming', 0), at('outgoing', 0), at('interactions', 0), at('outgoing', 500), at('outgoing', 3000), at('outgoing', 8000)]);
    })()`);
    const egos: number[] = [];
    for (const user of users)
      egos.push(await clickUntil(await option('Find a user or item', user), 'h1', `^User ${user}$`));
    targets.push(under('Ego view', 300, egos));

    await button(/UPSI and HGATH/).click();
    const WHY = '[aria-label=Why] [role=status]';
    for (const model of ['upsi', 'hgath']) {
      if (model !== 'upsi') await page.getByRole('combobox', { name: 'Run' }).click();
      const opener = model === 'upsi' ? button('Recommendations') : page.getByRole('option', { name: model });
      console.log(`Loading ${model} and explaining a first user: ${(await clickUntil(opener, WHY)).toFixed(0)} ms\n`);
      const [explanations, whatIfs]: number[][] = [[], []];
      for (const user of users) {
        explanations.push(await clickUntil(await option('Find a user', user), WHY));
        const past = page.getByRole('group', { name: 'History' }).getByRole('checkbox').nth(1);
        whatIfs.push(await clickUntil(past, '[aria-label=Recommendations]', 'Without 1 item'));
      }
      targets.push(
        under(`Explanation of a top 10, ${model}`, 500, explanations),
        under(`What-if, ${model}`, 200, whatIfs),
      );
    }
  });
  printTargets(targets);
}
