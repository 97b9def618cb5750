// Kith as users get it, outside the checkout. `npm test -- install` runs these, which need the registry and some minutes.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { chromium, expect } from '@playwright/test';
import { randomFiles } from '../src/core/testing/random-data';
import { ROOT, test, writeData } from './app';

const [OFF, ON] = ['0', '1'].map((state) => state.charCodeAt(0));
const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, encoding: 'utf8', stdio: 'pipe' });

function placeIn(folder) {
  const place = join(folder, 'mein Ördner 数据');
  mkdirSync(place);
  return place;
}

/** Trains and draws on the command line, then finds that study in the window, and trains the sample there. Gives WebGPU's state. */
async function use(place, cli, app, flags = []) {
  const workspace = ['--workspace', join(place, 'wörk space')];
  const data = writeData(place, randomFiles());
  const { runs } = JSON.parse(
    run(place, cli, 'run', data, '--models', 'upsi', '--set', 'epochs=2', '--json', ...workspace),
  );
  run(place, cli, 'export', '1', '--bundle', '--out', 'für 论文', ...workspace);
  expect(readFileSync(join(place, 'für 论文', 'figures', 'metrics.pdf'), 'latin1')).toMatch(/^%PDF/);

  // The fuses close Node's inspector, which Playwright's own launcher needs.
  const child = spawn(
    app,
    [...workspace, ...flags, '--remote-debugging-port=0', `--user-data-dir=${join(place, 'settings')}`],
    { cwd: place },
  );
  try {
    let log = '';
    child.stderr.on('data', (text) => (log += text));
    await expect.poll(() => log, { timeout: 120_000 }).toMatch(/ws:\S+\n/);
    const [context] = (await chromium.connectOverCDP(/ws:\S+/.exec(log)[0])).contexts();
    const windowOf = () => context.pages().find((page) => page.url().endsWith('index.html'));
    await expect.poll(windowOf).toBeTruthy();
    const page = windowOf();
    await page.getByRole('button', { name: 'Try the sample' }).click();
    await expect(page.locator('h1 + *')).toHaveText('Done', { timeout: 200_000 });
    await page.getByRole('region', { name: 'Test score' }).getByRole('button', { name: 'Export' }).click();
    await expect(page.locator('.paper-tray img')).toBeVisible();
    await page.keyboard.press('Escape');
    await page.getByRole('button', { name: /^1\. UPSI/ }).click();
    await expect(page.getByRole('region', { name: 'Results' })).toContainText(
      runs[0].metrics['hr@10/sampled99'].toFixed(4),
    );
    await page.getByRole('button', { name: 'Devices' }).click();
    await expect(page.getByRole('region', { name: 'simd' })).toContainText('Available', { timeout: 60_000 });
    return await page.getByRole('region', { name: 'webgpu' }).innerText();
  } finally {
    child.kill();
    await once(child, 'exit');
  }
}

for (const source of ["npm pack's package", 'a git URL']) {
  test(`installed from ${source}, kith opens the window and kith run trains`, async ({ folder }) => {
    const place = placeIn(folder);
    const packed = () => join(folder, run(ROOT, 'npm', 'pack', '--silent', '--pack-destination', folder).trim());
    writeFileSync(join(place, 'package.json'), '{}');
    run(place, 'npm', 'install', source === 'a git URL' ? `git+${pathToFileURL(ROOT)}` : packed());
    const kith = join(place, 'node_modules', '.bin', 'kith');
    await use(place, kith, kith);
  });
}

test('the Linux package has its fuses set, and trains in the window and on the command line', async ({ folder }) => {
  test.skip(process.platform !== 'linux');
  const place = placeIn(folder);
  run(ROOT, 'npm', 'run', 'package', '--', 'dir');
  cpSync(join(ROOT, 'dist', 'linux-unpacked'), join(place, 'Kith'), { recursive: true });
  const app = join(place, 'Kith', 'kith');
  expect(await getCurrentFuseWire(app)).toMatchObject({
    [FuseV1Options.RunAsNode]: OFF,
    [FuseV1Options.EnableNodeOptionsEnvironmentVariable]: OFF,
    [FuseV1Options.EnableNodeCliInspectArguments]: OFF,
    [FuseV1Options.GrantFileProtocolExtraPrivileges]: OFF,
    [FuseV1Options.OnlyLoadAppFromAsar]: ON,
  });
  const cli = join(place, 'Kith', 'resources', 'bin', 'kith');
  // With SwiftShader, WebGPU shows that the app's own Node works.
  process.env.VK_ICD_FILENAMES = join(dirname(process.env.KITH_ELECTRON), 'vk_swiftshader_icd.json');
  process.env.LD_LIBRARY_PATH = dirname(process.env.KITH_ELECTRON);
  expect(await use(place, cli, app, process.getuid() === 0 ? ['--no-sandbox'] : [])).toContain('Not a GPU');
});
