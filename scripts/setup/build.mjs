import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, step, whenStale } from './shell.mjs';

const SIMD = 'src/core/engine/simd';

export function installPackages() {
  const target = { stamp: 'node_modules/.stamp', inputs: ['package-lock.json'], message: 'Installing packages…' };
  // Every native module ships its binaries, so no install script and no compiler is needed.
  whenStale(target, () => step('npm ci --ignore-scripts --include=dev --no-audit', [], { shell: true }));
}

/** Compiles the AssemblyScript kernels into a module that holds their bytes, with their signatures beside it. */
function compileKernels() {
  const inputs = [`${SIMD}/kernels`, 'asconfig.json'];
  whenStale({ stamp: `${SIMD}/kernels.generated.stamp`, inputs, message: 'Compiling kernels…' }, () => {
    const output = join(root, '.cache', 'kernels');
    step(process.execPath, ['node_modules/assemblyscript/bin/asc.js', '--outFile', `${output}.wasm`]);
    const signatures = readFileSync(`${output}.d.ts`, 'utf8').match(/(?<=export function )\w+\(.*;/g) ?? [];
    const source = [
      `export interface Kernels {\n${signatures.join('\n')}\n}`,
      `export const wasmBase64: string = '${readFileSync(`${output}.wasm`, 'base64')}';`,
    ];
    writeFileSync(join(root, SIMD, 'kernels.generated.ts'), source.join('\n'));
  });
}

/** Brings `out/` up to date. */
export function compile() {
  compileKernels();
  const inputs = ['src', 'package.json', 'package-lock.json', 'electron.vite.config.ts'];
  whenStale({ stamp: 'out/.stamp', inputs, message: 'Building Kith…' }, () =>
    step(process.execPath, ['node_modules/electron-vite/bin/electron-vite.js', 'build']),
  );
}

export function build() {
  installPackages();
  compile();
}
