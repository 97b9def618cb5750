import { build } from './setup/build.mjs';
import { electronBinary } from './setup/electron.mjs';
import { launch, userFolder, withDisplay } from './setup/launch.mjs';
import { root } from './setup/shell.mjs';

build();
// Chromium's sandbox refuses to start as root.
const flags = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
const app = { command: electronBinary(), args: [root, ...flags, ...process.argv.slice(2)] };
const shown = withDisplay(app);
if (shown !== app) console.error('There is no display, so the window opens on a virtual one. Ctrl+C quits.');
await launch(shown, userFolder);
