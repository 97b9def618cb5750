import { join } from 'node:path';
import { BrowserWindow } from 'electron';
import { ORIGIN } from './page';

const OUT = join(import.meta.dirname, '..');

export function createWindow(): BrowserWindow {
  const window = new BrowserWindow({
    width: 1360,
    height: 900,
    minWidth: 960,
    minHeight: 600,
    show: false,
    icon: join(OUT, '..', 'resources', 'icon.png'),
    webPreferences: {
      preload: join(OUT, 'preload', 'index.cjs'),
      sandbox: true,
      contextIsolation: true,
      spellcheck: false,
    },
  });
  window.once('ready-to-show', () => window.show());
  void window.loadURL(`${ORIGIN}/index.html`);
  return window;
}
