// `npm test` runs the quick part of the unit, GPU and app suites. An argument picks a whole suite, and further ones filter it.
import { join } from 'node:path';
import { build } from './setup/build.mjs';
import { electronBinary } from './setup/electron.mjs';
import { canStandIn, CONDA, setUpStandIns, STAND_INS } from './setup/gpu.mjs';
import { launch, modernNode, withDisplay } from './setup/launch.mjs';
import { fail } from './setup/shell.mjs';

const VITEST = ['node_modules/vitest/vitest.mjs', 'run'];
const QUICK_ON_STAND_INS = ['operations.test', 'gpu.test'];

const [part, ...filters] = process.argv.slice(2);
if (![undefined, 'unit', 'gpu', 'e2e', 'install'].includes(part))
  fail('Usage: npm test [-- unit|gpu|e2e|install [FILTER]]');

if (!part) process.env.KITH_TESTS = 'quick';
build();
if (!part || part === 'unit') await launch(modernNode([...VITEST, ...filters]));
if (part === 'gpu' || (!part && canStandIn())) {
  if (!canStandIn()) fail('The GPU suites need Linux on x86-64, micromamba and a C++ compiler.');
  const env = { ...setUpStandIns(), KITH_TESTED_BACKENDS: STAND_INS.join() };
  await launch({
    command: join(CONDA, 'bin', 'node'),
    args: [...VITEST, ...(part ? filters : QUICK_ON_STAND_INS)],
    env,
  });
} else if (!part) {
  console.error('Skipping the GPU suites, which need Linux on x86-64, micromamba and a C++ compiler.');
}
if (!part || part === 'e2e' || part === 'install') {
  const args = ['node_modules/@playwright/test/cli.js', 'test', `--project=${part ?? 'e2e'}`, ...filters];
  await launch(withDisplay({ command: process.execPath, args, env: { KITH_ELECTRON: electronBinary() } }));
}
