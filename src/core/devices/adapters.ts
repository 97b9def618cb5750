// What can be told about a machine's GPUs without starting a driver.
import { existsSync } from 'node:fs';
import type { BackendName } from '../engine/backend-names';
import { cudaPaths } from './cuda-paths';
import type { Lack } from './types';

export const NO_ADAPTER: Lack = [
  'WebGPU finds no GPU.',
  process.platform === 'linux'
    ? "If this machine has one, install its Vulkan driver (on Debian, libvulkan1 with mesa-vulkan-drivers or NVIDIA's), and give your user access to /dev/dri."
    : 'If this machine has one, update its graphics driver.',
];

/** These choose a driver or an adapter. */
export const DEVICE_VARIABLES = ['VK_ICD_FILENAMES', 'VK_DRIVER_FILES', 'KITH_DAWN'];

/** Linux reaches a GPU through one of these: the last is WSL's. */
export function mayHaveAdapter(): boolean {
  const isChosen = DEVICE_VARIABLES.some((name) => process.env[name]);
  return isChosen || process.platform !== 'linux' || ['/dev/dri', '/dev/nvidiactl', '/dev/dxg'].some(existsSync);
}

/** Those worth examining, so that a machine without a GPU spends no time on them. */
export function possibleGpus(): BackendName[] {
  const hasCuda = existsSync('/dev/nvidiactl') || existsSync(cudaPaths().binding);
  return [...(hasCuda ? (['cuda'] as const) : []), ...(mayHaveAdapter() ? (['webgpu'] as const) : [])];
}

/**
 * The Node that a backend needs instead of Kith's own, if there is one. libtensorflow needs the C++ library that came with
 * it, and Dawn reads results through external buffers, which Electron forbids.
 */
export function nodeFor(backend: BackendName): string | undefined {
  if (backend === 'simd') return undefined;
  const own = process.versions.electron ? process.env.KITH_NODE : process.execPath;
  return [backend === 'webgpu' ? own : undefined, cudaPaths().node].find((path) => path && existsSync(path));
}
