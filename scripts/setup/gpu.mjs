// Lets the GPU backends run on a machine without one: TensorFlow on the CPU, and WebGPU on Electron's SwiftShader.
import { dirname, join } from 'node:path';
import { electronBinary } from './electron.mjs';
import { modernNode } from './launch.mjs';
import { isInstalled, root, step, whenStale } from './shell.mjs';

const FOLDER = join(root, '.cache', 'cuda');

/** A Node that is not Electron's, with its libraries beside it. */
export const CONDA = join(FOLDER, 'conda');
export const STAND_INS = ['tensorflow-cpu', 'webgpu'];

export const canStandIn = () => process.platform === 'linux' && process.arch === 'x64' && isInstalled('micromamba');

/** @returns {Record<string, string>} the environment that selects them */
export function setUpStandIns() {
  const inputs = ['src/core/devices/cuda-setup.ts'];
  whenStale({ stamp: '.cache/cuda/.stamp', inputs, message: 'Installing libtensorflow for the CPU…' }, () => {
    const { command, args, env } = modernNode(['out/main/cli.js', 'setup-cuda', '--cpu']);
    step(command, args, { env: { ...process.env, ...env, KITH_CUDA: FOLDER } });
  });
  const electron = dirname(electronBinary());
  return {
    KITH_CUDA: FOLDER,
    VK_ICD_FILENAMES: join(electron, 'vk_swiftshader_icd.json'),
    LD_LIBRARY_PATH: electron,
    // Dawn's own checks of every index would double the time.
    KITH_DAWN: 'enable-dawn-features=disable_robustness',
  };
}
