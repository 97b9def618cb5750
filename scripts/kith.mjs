import { join } from 'node:path';
import { build } from './setup/build.mjs';
import { launch, modernNode, userFolder } from './setup/launch.mjs';
import { root } from './setup/shell.mjs';

build();
await launch(modernNode([join(root, 'out', 'main', 'cli.js'), ...process.argv.slice(2)]), userFolder);
