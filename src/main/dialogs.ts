import { extname } from 'node:path';
import { dialog, type BrowserWindow } from 'electron';
import type { ImageFormat } from '../core/figures';

/** Empty if the user backs out. Windows and Linux cannot offer files and folders in one dialog. */
export async function chooseDataset(window: BrowserWindow, source: 'folder' | 'files'): Promise<string[]> {
  const { filePaths } = await dialog.showOpenDialog(window, {
    title: source === 'folder' ? 'Open a folder of ratings and links' : 'Open a ratings file, and its links if any',
    properties: source === 'folder' ? ['openDirectory'] : ['openFile', 'multiSelections'],
  });
  return filePaths;
}

export async function chooseFolder(window: BrowserWindow, title: string): Promise<string | undefined> {
  const { filePaths } = await dialog.showOpenDialog(window, {
    title,
    buttonLabel: 'Export here',
    properties: ['openDirectory', 'createDirectory'],
  });
  return filePaths[0];
}

export async function chooseImagePath(
  window: BrowserWindow,
  name: string,
  format: ImageFormat,
): Promise<string | undefined> {
  const { canceled, filePath } = await dialog.showSaveDialog(window, {
    title: 'Export the chart',
    defaultPath: `${name.replace(/[^\p{L}\p{N}]+/gu, '-')}.${format}`,
    filters: [{ name: `${format.toUpperCase()} image`, extensions: [format] }],
    properties: ['createDirectory', 'showOverwriteConfirmation'],
  });
  if (canceled) return undefined;
  // Linux dialogs do not add the ending.
  return extname(filePath) ? filePath : `${filePath}.${format}`;
}
