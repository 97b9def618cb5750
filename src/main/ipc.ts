import { ipcMain, type BrowserWindow } from 'electron';
import { z } from 'zod';
import { TASKS } from '../core/data/protocol';
import { messageOf } from '../core/errors';
import { FIGURE_NAMES, IMAGE_FORMATS } from '../core/figures';
import { CHANNELS, type Calls, type Notice, type PreloadCalls, type Reply } from '../preload/contract';

type AllCalls = Calls & PreloadCalls;
type Result<Name extends keyof AllCalls> = ReturnType<AllCalls[Name]>;

export type Handlers = {
  [Name in keyof AllCalls]: (...args: Parameters<AllCalls[Name]>) => Result<Name> | Promise<Result<Name>>;
};

const text = z.string();
const request = z
  .object({
    task: text,
    split: text,
    splitSeed: z.int().min(0),
    seeds: z.int(),
    settings: z.array(text),
    minRating: z.number(),
    linkedOnly: z.boolean(),
    core: z.int().min(1),
  })
  .partial()
  .extend({ models: z.array(text) });
const ARGUMENTS: { [Name in keyof AllCalls]: z.ZodType<Parameters<AllCalls[Name]>> } = {
  overview: z.tuple([]),
  catalogue: z.tuple([z.enum(TASKS)]),
  openDataset: z.tuple([z.enum(['folder', 'files', 'sample'])]),
  openPaths: z.tuple([z.array(text)]),
  cancelOpening: z.tuple([]),
  planStudy: z.tuple([text, request]),
  startStudy: z.tuple([text, request]),
  study: z.tuple([text]),
  compare: z.tuple([text, text]),
  cancelStudy: z.tuple([text]),
  resumeStudy: z.tuple([text]),
  exportFigure: z.tuple([text, z.enum(FIGURE_NAMES), text, z.enum(IMAGE_FORMATS)]),
  exportSplit: z.tuple([text]),
  setTheme: z.tuple([z.enum(['light', 'dark', 'system'])]),
};

export function answerCalls(window: BrowserWindow, handlers: Handlers): void {
  const answer = <Name extends keyof AllCalls>(name: Name): void => {
    const channel = (name === 'openPaths' ? CHANNELS.preload : CHANNELS.page) + name;
    ipcMain.handle(channel, async ({ senderFrame }, ...args): Promise<Reply<Result<Name>>> => {
      try {
        if (senderFrame !== window.webContents.mainFrame) throw new Error('Only the window may call Kith.');
        return { value: await handlers[name](...(ARGUMENTS[name].parse(args) as Parameters<AllCalls[Name]>)) };
      } catch (error) {
        return { error: messageOf(error) };
      }
    });
  };
  for (const name of Object.keys(ARGUMENTS) as (keyof AllCalls)[]) answer(name);
}

export function notify(window: BrowserWindow, notice: Notice): void {
  window.webContents.send(CHANNELS.notice, notice);
}
