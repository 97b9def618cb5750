// Builds the desktop app for this system into dist/. Arguments name electron-builder's targets, such as "dir".
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { build } from './setup/build.mjs';
import { electronBinary } from './setup/electron.mjs';
import { launch } from './setup/launch.mjs';
import { copyNode } from './setup/node.mjs';
import { root, step } from './setup/shell.mjs';

const STAGE = join(root, '.cache', 'package');
const APP = join(STAGE, 'app');

/** The build, with only the packages that it loads when it runs. */
function stage() {
  rmSync(STAGE, { recursive: true, force: true });
  for (const path of ['out', 'resources/sample', 'resources/icon.png', 'LICENSE', 'package-lock.json'])
    cpSync(join(root, path), join(APP, path), { recursive: true });
  const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  for (const key of ['scripts', 'bin', 'files', 'devDependencies', 'optionalDependencies']) delete manifest[key];
  delete manifest.dependencies.electron;
  writeFileSync(join(APP, 'package.json'), JSON.stringify(manifest));
  step('npm install --ignore-scripts', [], { shell: true, cwd: APP });
  copyNode(join(STAGE, 'node'));
}

build();
console.error('Gathering the app…');
stage();
const binary = electronBinary();
// On macOS the binary lies in Electron.app/Contents/MacOS.
const runtime = process.platform === 'darwin' ? join(binary, '..', '..', '..', '..') : dirname(binary);
const version = readFileSync(join(runtime, 'version'), 'utf8').trim().replace(/^v/, '');
const system = { darwin: '--mac', win32: '--win' }[/** @type {string} */ (process.platform)] ?? '--linux';
const settings = [`-c.electronDist=${runtime}`, `-c.electronVersion=${version}`];
const args = ['node_modules/electron-builder/cli.js', system, ...process.argv.slice(2), '--publish=never', ...settings];
await launch({ command: process.execPath, args });
