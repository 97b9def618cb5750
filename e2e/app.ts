import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { _electron, test as base, expect } from '@playwright/test';

export const ROOT = join(import.meta.dirname, '..');
export const SAMPLE = join(ROOT, 'resources', 'sample');

const CLI = join(ROOT, 'out', 'main', 'cli.js');

/** The command line on the window's workspace. It gives the JSON result. */
export async function kith(folder, ...args) {
  const options = { env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' } };
  const all = [CLI, ...args, '--json', '--workspace', join(folder, 'workspace')];
  return JSON.parse((await promisify(execFile)(process.env.KITH_ELECTRON, all, options)).stdout);
}

export function writeData(folder, files) {
  const data = join(folder, 'my data');
  mkdirSync(data);
  for (const [name, text] of Object.entries(files)) writeFileSync(join(data, name), text);
  return data;
}

/** The real app, with its workspace and its settings in `folder`. */
async function launch(folder, problems) {
  const sandbox = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  const app = await _electron.launch({
    executablePath: process.env.KITH_ELECTRON,
    args: [ROOT, ...sandbox, `--user-data-dir=${join(folder, 'settings')}`, '--workspace', join(folder, 'workspace')],
    colorScheme: null,
  });
  // The migration of settings opens a page first.
  const windowOf = () => app.windows().find((each) => each.url().endsWith('index.html'));
  await expect.poll(windowOf, { intervals: [20] }).toBeTruthy();
  const page = windowOf();
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
  const button = (name) => page.getByRole('button', { name, exact: true });

  /** Native dialogs cannot be driven, so the next ones answer with these paths. */
  const answerDialogs = (...paths) =>
    app.evaluate(({ dialog }, filePaths) => {
      dialog.showOpenDialog = async () => ({ canceled: filePaths.length === 0, filePaths });
      dialog.showSaveDialog = async () => ({ canceled: filePaths.length === 0, filePath: filePaths[0] ?? '' });
    }, paths);

  /** Answers the question on quitting with this button, and counts how often it was asked. */
  const answerQuitting = (label) =>
    app.evaluate(({ dialog }, chosen) => {
      dialog.showMessageBox = async (_window, { buttons }) => {
        globalThis.asked = (globalThis.asked ?? 0) + 1;
        return { response: buttons.indexOf(chosen) };
      };
    }, label);
  await answerQuitting('Quit');

  async function choose(menu, item) {
    await button(menu).click();
    await page.getByRole('menuitem', { name: item, exact: true }).click();
  }

  async function open(path) {
    await answerDialogs(path);
    await choose('Open a dataset', 'Folder…');
  }

  async function drop(...files) {
    const devtools = await page.context().newCDPSession(page);
    const data = { items: [], files, dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop'])
      await devtools.send('Input.dispatchDragEvent', { type, x: 500, y: 300, data });
  }

  const workers = () =>
    app.evaluate((electron) =>
      electron.app
        .getAppMetrics()
        .filter(({ name }) => name === 'Kith worker')
        .map(({ pid }) => pid),
    );
  const panel = (name) => page.getByRole('region', { name, exact: true });
  const tab = (name) => page.getByRole('tab', { name }).click();
  const studyIs = (status) => expect(page.locator('h1 + *')).toHaveText(status, { timeout: 240_000 });
  return { app, page, button, panel, tab, answerDialogs, answerQuitting, choose, open, drop, workers, studyIs };
}

/** Each test has a fresh folder, and fails on any error in the page. */
export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  folder: async ({}, use) => {
    const folder = mkdtempSync(join(tmpdir(), 'kith-'));
    await use(folder);
    rmSync(folder, { recursive: true, maxRetries: 3 });
  },
  start: async ({ folder }, use) => {
    const [started, problems] = [[], []];
    await use(async () => started[started.push(await launch(folder, problems)) - 1]);
    for (const { app } of started) await app.close();
    expect(problems).toEqual([]);
  },
});
