import { app, dialog, type BrowserWindow } from 'electron';
import type { Service } from '../core/service';

/** Asks before training is stopped, and waits for its processes to go. */
export function guardQuitting(window: BrowserWindow, service: Service): void {
  let state: 'open' | 'asking' | 'quitting' = 'open';
  const quit = (): void => {
    state = 'quitting';
    app.quit();
  };
  const ask = async (): Promise<void> => {
    state = 'asking';
    const { response } = await dialog.showMessageBox(window, {
      type: 'question',
      message: 'Quit while a study is training?',
      detail: 'Finished runs are kept. The others can be resumed, and then start from their first epoch.',
      buttons: ['Keep training', 'Quit'],
      defaultId: 0,
      cancelId: 0,
    });
    state = 'open';
    if (response === 1) quit();
  };

  window.on('close', (event) => {
    if (state === 'quitting' || service.queue.studies.length === 0) return;
    event.preventDefault();
    if (state === 'open') void ask();
  });
  // Nobody is at the window to answer.
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, quit);
  app.once('will-quit', (event) => {
    event.preventDefault();
    void service.close().finally(() => app.exit());
  });
}
