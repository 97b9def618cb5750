import { extname } from 'node:path';
import { dialog, type BrowserWindow } from 'electron';

/** Empty if the user backs out. Windows and Linux cannot offer files and folders in one dialog. */
export async function chooseDataset(window: BrowserWindow, source: 'folder' | 'files'): Promise<string[]> {
  const { filePaths } = await dialog.showOpenDialog(window, {
    title:
      source === 'folder' ? 'Open a folder of ratings and links' : 'Open an archive, or a ratings file and its links',
    properties: source === 'folder' ? ['openDirectory'] : ['openFile', 'multiSelections'],
  });
  return filePaths;
}

export async function chooseFile(
  window: BrowserWindow,
  title: string,
  extensions: string[],
): Promise<string | undefined> {
  const { filePaths } = await dialog.showOpenDialog(window, {
    title,
    filters: [{ name: extensions[0].toUpperCase(), extensions }],
    properties: ['openFile'],
  });
  return filePaths[0];
}

export async function chooseFolder(window: BrowserWindow, title: string): Promise<string | undefined> {
  const { filePaths } = await dialog.showOpenDialog(window, {
    title,
    buttonLabel: 'Export here',
    properties: ['openDirectory', 'createDirectory'],
  });
  return filePaths[0];
}

export async function chooseSavePath(window: BrowserWindow, name: string, format: string): Promise<string | undefined> {
  const { canceled, filePath } = await dialog.showSaveDialog(window, {
    title: 'Export',
    defaultPath: `${name.replace(/[^\p{L}\p{N}]+/gu, '-')}.${format}`,
    filters: [{ name: format.toUpperCase(), extensions: [format] }],
    properties: ['createDirectory', 'showOverwriteConfirmation'],
  });
  if (canceled) return undefined;
  // Linux dialogs do not add the ending.
  return extname(filePath).toLowerCase() === `.${format}` ? filePath : `${filePath}.${format}`;
}
