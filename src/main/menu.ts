import { Menu, shell, type BrowserWindow, type MenuItemConstructorOptions } from 'electron';
import type { Source } from '../preload/contract';
import { notify } from './ipc';

export function installMenu(window: BrowserWindow, workspaceFolder: string): void {
  const isMac = process.platform === 'darwin';
  const opener = (source: Source) => (): void => notify(window, { kind: 'open', source });
  const template: MenuItemConstructorOptions[] = [
    {
      label: '&File',
      submenu: [
        { id: 'open-folder', label: 'Open Folder…', accelerator: 'CmdOrCtrl+O', click: opener('folder') },
        { label: 'Open Files…', accelerator: 'CmdOrCtrl+Shift+O', click: opener('files') },
        { label: 'Open the Sample', click: opener('sample') },
        { label: 'Import a Study…', click: opener('archive') },
        { type: 'separator' },
        { label: 'Show Workspace Folder', click: () => void shell.openPath(workspaceFolder) },
        { type: 'separator' },
        { role: isMac ? 'close' : 'quit' },
      ],
    },
    { role: 'editMenu' },
    {
      label: '&View',
      submenu: [
        { role: 'resetZoom' },
        { role: 'zoomIn' },
        { role: 'zoomOut' },
        { type: 'separator' },
        { role: 'togglefullscreen' },
      ],
    },
    isMac ? { role: 'windowMenu' } : { label: '&Help', submenu: [{ role: 'about' }] },
  ];
  Menu.setApplicationMenu(Menu.buildFromTemplate(isMac ? [{ role: 'appMenu' }, ...template] : template));
}
