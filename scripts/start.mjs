import { build } from './setup/build.mjs';
import { userFolder } from './setup/launch.mjs';
import { openWindow } from './setup/window.mjs';

build();
await openWindow(process.argv.slice(2), userFolder);
