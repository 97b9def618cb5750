import { cpSync } from 'node:fs';
import { basename, join } from 'node:path';
import { CONDA, setUpStandIns } from './gpu.mjs';
import { isModern } from './launch.mjs';
import { step } from './shell.mjs';

/**
 * Copies Node 22 or newer to `folder`/bin: this one, which must be an official, self-contained build, or else conda-forge's
 * with its libraries.
 * @param {string} folder
 */
export function copyNode(folder) {
  /** @type {(path: string, into: string) => void} */
  const copy = (path, into) => cpSync(path, join(folder, into, basename(path)), { dereference: true });
  if (isModern) return copy(process.execPath, 'bin');
  setUpStandIns();
  const node = join(CONDA, 'bin', 'node');
  copy(node, 'bin');
  for (const [, path] of step('ldd', [node]).matchAll(/=> (.+) \(0x/g)) if (path.startsWith(CONDA)) copy(path, 'lib');
}
