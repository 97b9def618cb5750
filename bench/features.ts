// Every feature through the command line and the window, at three sizes.
import { join } from 'node:path';
import type { Locator } from '@playwright/test';
import { busiestUser } from './desk';
import { freshFolder, kith, modelsFor, realData, runKith, runOf, type KithStudy } from './programs';
import { printTable, printTargets, seconds } from './report';
import { clickUntil, inWindow, under } from './window';

/** No default was chosen on the first or the last. */
const SIZES = { '36k rows': 'formats/matlab-ascii', '283k rows': 'ciao', '1.07M rows': 'douban' };
const TEST_USERS = 200;

type Times = Record<string, number>;

function onCommandLine(
  data: string,
  { workspace, result }: KithStudy,
  runs: Record<string, string>,
  user: string,
): Times {
  const out = (name: string): string[] => ['--out', join(freshFolder(), name)];
  const commands = {
    Import: ['inspect', data],
    'Import and split': ['inspect', data, '--split', 'random:80/10/10'],
    'Import and profile': ['inspect', data, '--profile'],
    'Graph of communities': ['graph', data, ...out('a.svg')],
    "A user's hyperedges": ['graph', data, '--user', user, '--hyperedges', ...out('a.svg')],
    'Compare all models': ['compare', result.study],
    ...Object.fromEntries(
      Object.entries(runs).map(([model, id]) => [
        `Explain a top 10, ${model}`,
        ['recommend', id, '--user', user, '--explain'],
      ]),
    ),
    'Export a figure': ['export', result.study, '--figure', 'metrics', ...out('a.pdf')],
    'Export a table': ['export', result.study, '--table', ...out('a.tex')],
    'Export the split': ['export', result.study, '--split', ...out('split')],
  };
  return Object.fromEntries(
    Object.entries(commands).map(([name, args]) => [name, kith(...args, '--workspace', workspace).wall]),
  );
}

async function inTheWindow(data: string, { workspace }: KithStudy, user: string): Promise<Times> {
  const times: Times = {};
  await inWindow(workspace, async (page, choose) => {
    const button = (name: string | RegExp): Locator => page.getByRole('button', { name, exact: true }).first();
    const step = async (name: string, ...until: Parameters<typeof clickUntil>): Promise<void> => {
      times[name] = (await clickUntil(...until)) / 1000;
    };
    const option = async (search: string): Promise<Locator> => {
      await page.getByRole('combobox', { name: search }).fill(user);
      return page.getByRole('option', { name: user, exact: true }).first();
    };
    await choose(data);
    await button('Open a dataset').click();
    await step('Import', page.getByRole('menuitem', { name: 'Folder…' }), '[aria-label=Interactions]');
    await step('Graph of communities', button('Explore the graph'), 'h1', '^Communities');
    await step("A user's links", await option('Find a user or item'), 'h1', `^User ${user}$`);
    await step('Compare all models', button(/\d+ models/), '[aria-label=Results] tbody', 'Blend');
    const WHY = '[aria-label=Why] [role=status]';
    await step('Load a run and explain', button('Recommendations'), WHY);
    await step('Explain a top 10', await option('Find a user'), WHY);
  });
  return times;
}

function printTimes(title: string, bySize: Times[]): void {
  const rows = Object.keys(bySize[0]).map((name) => [name, ...bySize.map((times) => seconds(times[name]))]);
  printTable([title, ...Object.keys(SIZES)], rows);
}

export async function features(): Promise<void> {
  const explained = ['upsi', 'hgath', 'blend'];
  const models = [...new Set([...explained, ...modelsFor('ranking')])];
  const [studies, commands, windows]: [KithStudy[], Times[], Times[]] = [[], [], []];
  for (const data of Object.values(SIZES).map(realData)) {
    const study = runKith(data, models.join(), `--set epochs=1 --jobs 1 --full-users ${TEST_USERS}`);
    const runs = Object.fromEntries(explained.map((model) => [model, runOf(study, model).id]));
    const user = await busiestUser(study);
    studies.push(study);
    commands.push(onCommandLine(data, study, runs, user));
    windows.push(await inTheWindow(data, study, user));
  }
  printTimes('Command line', commands);
  printTimes('Window', windows);
  const phasesOf = (study: KithStudy, model: string): string => {
    const { prepare, epoch, evaluate } = runOf(study, model).seconds!;
    return [prepare, epoch, evaluate].map((time) => time.toFixed(1)).join(' / ');
  };
  printTable(
    ['Prepare / epoch / test, s', ...Object.keys(SIZES)],
    models.map((model) => [`\`${model}\``, ...studies.map((study) => phasesOf(study, model))]),
  );
}

export async function startUp(): Promise<void> {
  const { workspace } = runKith(realData('filmtrust'), 'popularity');
  const [windows, lists]: number[][] = [[], []];
  for (let turn = 0; turn < 5; turn++) {
    const began = performance.now();
    await inWindow(workspace, async (page) => {
      await page.getByRole('button', { name: 'filmtrust', exact: true }).waitFor();
      windows.push(performance.now() - began);
    });
    lists.push(1000 * kith('list', '--workspace', workspace).wall);
  }
  printTargets([under('A usable window', 1500, windows), under('kith list', 500, lists)]);
}
