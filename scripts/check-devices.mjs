// Runs the check of every backend. With `--stand-ins` they run on the CPU, and `--pack FILE` packs it for another machine.
import { cpSync, mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { build } from './setup/build.mjs';
import { setUpStandIns, STAND_INS } from './setup/gpu.mjs';
import { launch, modernNode, userFolder } from './setup/launch.mjs';
import { copyNode } from './setup/node.mjs';
import { root, step } from './setup/shell.mjs';

const PROGRAM = 'out/main/check-devices.js';

/**
 * Node with its libraries, Dawn, the build and the sample, for Linux on x86-64.
 * @param {string} archive
 */
function pack(archive) {
  const parent = mkdtempSync(join(tmpdir(), 'kith-'));
  const folder = join(parent, 'kith-check');
  /** @type {(from: string, to: string) => void} */
  const copy = (from, to) => cpSync(resolve(root, from), join(folder, to), { recursive: true, dereference: true });
  copyNode(folder);
  const dawn = ['package.json', 'index.js', 'dist/linux-x64'].map((part) => `node_modules/webgpu/${part}`);
  for (const path of ['out/main', 'package.json', ...dawn]) copy(path, path);
  copy('resources/sample', 'sample');
  const script = `#!/bin/sh\nhere=$(dirname "$0")\nexec "$here/bin/node" "$here/${PROGRAM}" "$@"\n`;
  writeFileSync(join(folder, 'check'), script, { mode: 0o755 });
  step('tar', ['-cJf', archive, '-C', parent, basename(folder)], { env: { ...process.env, XZ_OPT: '-T0' } });
  rmSync(parent, { recursive: true });
  console.log(`${archive}: ${(statSync(archive).size / 2 ** 20).toFixed(1)} MiB`);
}

build();
const [first, ...rest] = process.argv.slice(2);
if (first === '--pack') {
  pack(resolve(userFolder, rest[0] ?? 'kith-check.tar.xz'));
} else {
  const standsIn = first === '--stand-ins';
  const args = standsIn ? ['--backends', STAND_INS.join(), ...rest] : process.argv.slice(2);
  const program = modernNode([join(root, PROGRAM), ...args]);
  await launch({ ...program, env: { ...program.env, ...(standsIn && setUpStandIns()) } }, userFolder);
}
