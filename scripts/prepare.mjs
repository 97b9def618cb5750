// npm runs this before it packs Kith or installs it from git, usually with the packages already in place.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { compile, installPackages } from './setup/build.mjs';
import { root } from './setup/shell.mjs';

if (!existsSync(join(root, 'node_modules', 'electron-vite'))) installPackages();
compile();
