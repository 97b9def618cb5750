// `npm test` runs everything; `npm test -- unit FILTER` and `npm test -- e2e FILTER` run a part.
import { build } from './setup/build.mjs';
import { electronBinary } from './setup/electron.mjs';
import { launch, modernNode, withDisplay } from './setup/launch.mjs';
import { fail } from './setup/shell.mjs';

const [part, ...filters] = process.argv.slice(2);
if (![undefined, 'unit', 'e2e'].includes(part)) fail('Usage: npm test [-- unit|e2e [FILTER]]');

build();
if (part !== 'e2e') await launch(modernNode(['node_modules/vitest/vitest.mjs', 'run', ...filters]));
if (part !== 'unit') {
  const args = ['node_modules/@playwright/test/cli.js', 'test', ...filters];
  await launch(withDisplay({ command: process.execPath, args, env: { KITH_ELECTRON: electronBinary() } }));
}
