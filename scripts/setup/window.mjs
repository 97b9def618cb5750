import { electronBinary } from './electron.mjs';
import { launch, withDisplay } from './launch.mjs';
import { root } from './shell.mjs';

/** @type {(args: string[], folder: string) => Promise<void>} */
export function openWindow(args, folder) {
  // Chromium's sandbox refuses to start as root.
  const flags = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  const app = { command: electronBinary(), args: [root, ...flags, ...args] };
  const shown = withDisplay(app);
  if (shown !== app) console.error('There is no display, so the window opens on a virtual one. Ctrl+C quits.');
  return launch(shown, folder);
}
