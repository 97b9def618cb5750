import { ipcMain, type BrowserWindow } from 'electron';
import { ZodError } from 'zod';
import { messageOf } from '../core/errors';
import { CHANNELS, type AllCalls, type Notice, type Reply } from '../preload/contract';
import { ARGUMENTS } from './arguments';
import { ORIGIN } from './page';

type Result<Name extends keyof AllCalls> = ReturnType<AllCalls[Name]>;

export type Handlers = {
  [Name in keyof AllCalls]: (...args: Parameters<AllCalls[Name]>) => Result<Name> | Promise<Result<Name>>;
};

export function answerCalls(window: BrowserWindow, handlers: Handlers): void {
  const answer = <Name extends keyof AllCalls>(name: Name): void => {
    const channel = (name === 'openPaths' ? CHANNELS.preload : CHANNELS.page) + name;
    ipcMain.handle(channel, async ({ senderFrame }, ...args): Promise<Reply<Result<Name>>> => {
      try {
        if (senderFrame !== window.webContents.mainFrame || senderFrame.origin !== ORIGIN)
          throw new Error('Only the window may call Kith.');
        return { value: await handlers[name](...(ARGUMENTS[name].parse(args) as Parameters<AllCalls[Name]>)) };
      } catch (error) {
        return { error: messageOf(error instanceof ZodError ? error.issues[0].message : error) };
      }
    });
  };
  for (const name of Object.keys(ARGUMENTS) as (keyof AllCalls)[]) answer(name);
}

export function notify(window: BrowserWindow, notice: Notice): void {
  if (!window.isDestroyed()) window.webContents.send(CHANNELS.notice, notice);
}
