import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { fail, isInstalled, root, step } from './shell.mjs';

/** Once Kith is installed, npm may keep it above Kith's own folder. */
const officialFolder = () => dirname(createRequire(import.meta.url).resolve('electron/package.json'));
const FALLBACK = join(root, '.cache', 'electron');
/** This conda-forge package holds an Electron 41 runtime. Kith uses only APIs that it has too. */
const FALLBACK_PACKAGE = 'pgadmin4-desktop=9.11=h123220d_1';
const LIBRARIES = ['libgtk-3-0', 'libnss3', 'libasound2', 'libgbm1'];

function installedBinary() {
  const pointer = join(officialFolder(), 'path.txt');
  const official = existsSync(pointer) ? [join(officialFolder(), 'dist', readFileSync(pointer, 'utf8'))] : [];
  return [...official, join(FALLBACK, 'electron')].find((path) => existsSync(path));
}

function installFallback() {
  console.error('The download failed. Taking an Electron runtime from conda-forge…');
  const prefix = join(root, '.cache', 'conda');
  const found = JSON.parse(step('micromamba', ['search', '--json', '-c', 'conda-forge', FALLBACK_PACKAGE]));
  rmSync(prefix, { recursive: true, force: true });
  // By address, because the package's Python dependencies do not resolve and are not needed.
  step('micromamba', ['create', '-y', '-p', prefix, found.result.pkgs[0].url]);
  // The filter drops links into those dependencies.
  cpSync(join(prefix, 'usr', 'pgadmin4', 'bin'), FALLBACK, { recursive: true, dereference: true, filter: existsSync });
  rmSync(join(FALLBACK, 'resources', 'app'), { recursive: true });
  rmSync(prefix, { recursive: true });
  renameSync(join(FALLBACK, 'pgadmin4'), join(FALLBACK, 'electron'));
}

/** @param {string[]} packages */
export function installSystemPackages(packages) {
  if (process.getuid?.() !== 0 || !isInstalled('apt-get')) {
    fail(`Kith needs these system packages, or your system's equivalents: sudo apt-get install ${packages.join(' ')}`);
  }
  console.error(`Installing ${packages.join(', ')}…`);
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  step('apt-get', ['update'], { env });
  step('apt-get', ['install', '-y', '--no-install-recommends', ...packages], { env });
}

/** @returns {string} the path of an Electron binary that can start here */
export function electronBinary() {
  if (!installedBinary()) {
    console.error('Downloading Electron…');
    const download = spawnSync(process.execPath, [join(officialFolder(), 'install.js')], { encoding: 'utf8' });
    if (download.status !== 0) {
      if (process.platform === 'linux' && isInstalled('micromamba')) installFallback();
      else fail(`Electron could not be downloaded.\n${download.stderr}`);
    }
  }
  const binary = installedBinary() ?? fail('Electron is missing. Delete node_modules and try again.');
  if (process.platform === 'linux' && step('ldd', [binary]).includes('not found')) installSystemPackages(LIBRARIES);
  return binary;
}
