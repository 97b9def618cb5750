import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from '@playwright/test';
import { ROOT, SAMPLE, test } from './app';

test('the page has no Node, no files and no network, goes nowhere, and its calls are checked', async ({ start }) => {
  const { app, page, button } = await start();
  await expect(button('Try the sample')).toBeVisible();
  // What is refused is logged as an error.
  page.removeAllListeners('console');
  expect(await page.evaluate(() => [typeof require, typeof process])).toEqual(['undefined', 'undefined']);
  await expect(page.evaluate((path) => window.kith.call('openPaths', [path]), SAMPLE)).rejects.toThrow('No handler');
  expect(await page.evaluate(() => window.kith.call('study', { id: 1 }))).toEqual({
    error: expect.stringContaining('expected string'),
  });

  const requests = [];
  const server = createServer((request, response) => response.end(String(requests.push(request.url)))).listen(
    0,
    '127.0.0.1',
  );
  await once(server, 'listening');
  const url = `http://127.0.0.1:${server.address().port}/`;
  const outcomes = await page.evaluate(
    async ([remote, file]) => {
      const script = Object.assign(document.createElement('script'), { textContent: 'window.ran = true' });
      document.body.append(script, Object.assign(new Image(), { src: remote }));
      const fetched = await Promise.allSettled([fetch(remote), fetch(file)]);
      location.href = remote;
      return [
        window.ran,
        window.open(remote),
        await Notification.requestPermission(),
        ...fetched.map(({ status }) => status),
      ];
    },
    [url, pathToFileURL(join(ROOT, 'package.json')).href],
  );
  expect(outcomes).toEqual([undefined, null, 'denied', 'rejected', 'rejected']);

  // Without the page's policy, the session and the scheme still refuse. Another page with the bridge gets no answer.
  const beneath = await app.evaluate(
    async ({ net, BrowserWindow }, [remote, preload]) => {
      const status = (address) =>
        net.fetch(address).then(
          (response) => response.status,
          () => 'blocked',
        );
      const other = new BrowserWindow({ show: false, webPreferences: { preload } });
      await other.loadURL('kith://app/blank.html');
      const reply = await other.webContents.executeJavaScript("kith.call('overview')");
      other.destroy();
      return [
        await status(remote),
        await status('kith://app/..%2fmain/index.js'),
        await status('kith://app/../main/index.js'),
        reply,
      ];
    },
    [url, join(ROOT, 'out', 'preload', 'index.cjs')],
  );
  server.close();
  expect(beneath).toEqual(['blocked', 404, 404, { error: 'Only the window may call Kith.' }]);
  expect([requests, await page.evaluate(() => location.href)]).toEqual([[], 'kith://app/index.html']);
});

test('settings that an earlier version stored for a file: page are kept', async ({ start, folder }) => {
  const { app } = await start();
  await app.evaluate(
    async ({ WebContentsView }, url) => {
      const { webContents } = new WebContentsView();
      await webContents.loadURL(url);
      await webContents.executeJavaScript("localStorage.setItem('mantine-color-scheme-value', 'dark')");
      webContents.session.flushStorageData();
    },
    pathToFileURL(join(ROOT, 'out', 'renderer', 'blank.html')).href,
  );
  await app.close();
  rmSync(join(folder, 'settings', 'settings-format-2'));
  await expect((await start()).page.locator('html')).toHaveAttribute('data-mantine-color-scheme', 'dark');
});
