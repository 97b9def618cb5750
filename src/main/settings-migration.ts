// Up to Kith 0.3 the page was a file, so its drafts, styles and theme are stored under that origin.
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { app, WebContentsView } from 'electron';
import { ORIGIN } from './page';

const folder = app.getPath('userData');
const marker = join(folder, 'settings-format-2');
// Before a session makes that folder.
const hasSettings = existsSync(join(folder, 'Local Storage'));

export async function migrateSettings(): Promise<void> {
  if (existsSync(marker)) return;
  if (hasSettings) {
    // All files share one origin, and the packaged app cannot load its own as files.
    const file = join(folder, 'blank.html');
    writeFileSync(file, '');
    const { webContents } = new WebContentsView({ webPreferences: { sandbox: true, spellcheck: false } });
    await webContents.loadURL(pathToFileURL(file).href);
    const settings = JSON.stringify(await webContents.executeJavaScript('Object.entries(localStorage)'));
    await webContents.loadURL(`${ORIGIN}/blank.html`);
    await webContents.executeJavaScript(`${settings}.forEach(([key, value]) => localStorage.setItem(key, value))`);
    webContents.session.flushStorageData();
    webContents.close();
    rmSync(file);
  }
  mkdirSync(folder, { recursive: true });
  writeFileSync(marker, '');
}
