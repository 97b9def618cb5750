// Installs a current libtensorflow from conda-forge, and compiles the binding of @tensorflow/tfjs-node-gpu against it.
import { spawnSync } from 'node:child_process';
import { renameSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { optionalDependencies } from '../../../package.json';
import { InputError } from '../errors';
import { cudaPaths } from './cuda-paths';
import { chosenCard, requireLinux } from './nvidia';

const PACKAGE = '@tensorflow/tfjs-node-gpu';
const TENSORFLOW = '2.19.1';
const INSTALLERS = ['micromamba', 'mamba', 'conda'];

const isInstalled = (program: string): boolean => spawnSync(program, ['--version']).status === 0;

function execute(program: string, args: string[]): void {
  // Standard output is for results.
  if (spawnSync(program, args, { stdio: ['ignore', 2, 2] }).status !== 0) {
    throw new InputError(`${program} failed, as it says above. CUDA is not set up.`);
  }
}

function bindingSources(): string[] {
  try {
    const folder = dirname(createRequire(import.meta.url).resolve(`${PACKAGE}/binding/tfjs_binding.cc`));
    return ['tfjs_backend.cc', 'tfjs_binding.cc'].map((name) => join(folder, name));
  } catch {
    throw new InputError(
      `npm left out the optional package ${PACKAGE}@${optionalDependencies[PACKAGE]}, as it does when that package's own download fails. Install Kith again with "npm install --ignore-scripts".`,
    );
  }
}

/** With `cpu`, it takes a libtensorflow without CUDA, for checking the backend. */
export function setUpCuda({ cpu = false }): void {
  requireLinux();
  if (!cpu) chosenCard();
  const [installer, sources] = [INSTALLERS.find(isInstalled), bindingSources()];
  if (!installer)
    throw new InputError('Install micromamba, mamba or conda first: libtensorflow comes from conda-forge.');
  if (!isInstalled('c++')) throw new InputError('Install a C++ compiler first (on Debian, the package g++).');

  const { environment, binding } = cudaPaths();
  for (const path of [binding, environment]) rmSync(path, { recursive: true, force: true });
  // Its own Node has the headers for the binding, and loads the C++ library that libtensorflow needs.
  const packages = [`libtensorflow=${TENSORFLOW}=${cpu ? 'cpu' : 'cuda12'}*`, 'nodejs=24'];
  execute(installer, [
    'create',
    '-y',
    '-q',
    '-p',
    environment,
    '--override-channels',
    '-c',
    'conda-forge',
    ...packages,
  ]);

  const [include, lib] = [join(environment, 'include'), join(environment, 'lib')];
  execute('c++', [
    ...['-std=c++17', '-O2', '-shared', '-fPIC', '-I', join(include, 'node'), '-I', include, ...sources],
    ...[
      '-L',
      lib,
      '-Xlinker',
      '-rpath',
      '-Xlinker',
      lib,
      '-ltensorflow',
      '-ltensorflow_framework',
      '-o',
      `${binding}.part`,
    ],
  ]);
  renameSync(`${binding}.part`, binding);
}
