import { contextBridge, ipcRenderer, webUtils } from 'electron';
import { CHANNELS, type Bridge, type Notice } from './contract';

const bridge: Bridge = {
  call: (name, ...args) => ipcRenderer.invoke(CHANNELS.page + name, ...args),
  openDropped: (files) =>
    ipcRenderer.invoke(
      `${CHANNELS.preload}openPaths`,
      files.map((file) => webUtils.getPathForFile(file)).filter(Boolean),
    ),
  onNotice(listener) {
    const forward = (_: unknown, notice: Notice): void => listener(notice);
    ipcRenderer.on(CHANNELS.notice, forward);
    return () => void ipcRenderer.off(CHANNELS.notice, forward);
  },
};

contextBridge.exposeInMainWorld('kith', bridge);
