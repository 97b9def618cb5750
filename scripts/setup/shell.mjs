// The set-up scripts are plain JavaScript because they run before anything is installed.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));

/**
 * Ends the script with one message.
 * @param {string} message
 * @returns {never}
 */
export function fail(message) {
  console.error(message);
  process.exit(1);
}

/**
 * Runs a set-up step. Its output shows only if it fails, so that standard output stays the CLI's own.
 * @param {string} command
 * @param {string[]} args
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 * @returns {string} what it wrote to standard output
 */
export function step(command, args, options) {
  const result = spawnSync(command, args, { cwd: root, maxBuffer: 2 ** 26, ...options, encoding: 'utf8' });
  if (result.status !== 0) {
    fail(`${command} ${args.join(' ')} failed.\n${result.error?.message ?? result.stdout + result.stderr}`);
  }
  return result.stdout;
}

/** @param {string} command */
export function isInstalled(command) {
  return spawnSync(command, ['--help']).error === undefined;
}

/**
 * @param {string} path a file or folder of the project
 * @returns {string[]}
 */
function filesIn(path) {
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path).flatMap((name) => filesIn(join(path, name)));
}

/**
 * Calls `make` unless `stamp` shows that it has already run on the inputs as they are now.
 * @param {{ stamp: string, inputs: string[], message: string }} target
 * @param {() => void} make
 */
export function whenStale({ stamp, inputs, message }, make) {
  const hash = createHash('sha256');
  for (const file of inputs.flatMap((input) => filesIn(join(root, input)))) hash.update(readFileSync(file));
  const [path, digest] = [join(root, stamp), hash.digest('hex')];
  if (existsSync(path) && readFileSync(path, 'utf8') === digest) return;
  console.error(message);
  make();
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, digest);
}
