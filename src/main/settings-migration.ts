// Up to Kith 0.3 the page was a file, so its drafts, styles and theme are stored under that origin.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { app, WebContentsView } from 'electron';
import { ORIGIN, PAGE_FOLDER } from './page';

export async function migrateSettings(): Promise<void> {
  const folder = app.getPath('userData');
  const marker = join(folder, 'settings-format-2');
  if (existsSync(marker)) return;
  if (existsSync(join(folder, 'Local Storage'))) {
    const { webContents } = new WebContentsView({ webPreferences: { sandbox: true, spellcheck: false } });
    await webContents.loadURL(pathToFileURL(join(PAGE_FOLDER, 'blank.html')).href);
    const settings = JSON.stringify(await webContents.executeJavaScript('Object.entries(localStorage)'));
    await webContents.loadURL(`${ORIGIN}/blank.html`);
    await webContents.executeJavaScript(`${settings}.forEach(([key, value]) => localStorage.setItem(key, value))`);
    webContents.session.flushStorageData();
    webContents.close();
  }
  mkdirSync(folder, { recursive: true });
  writeFileSync(marker, '');
}
