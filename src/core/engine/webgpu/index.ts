import * as tf from '@tensorflow/tfjs-core';
import { mayHaveAdapter, NO_ADAPTER } from '../../devices/adapters';
import { UnavailableError } from '../../devices/types';
import { formatBytes } from '../../text';
import type { Backend } from '../backends';
import { poolingOver } from '../gpu/pooling';
import { withGradients } from '../operations/gradients';
import { DawnBackend } from './backend';
import { replaceCast } from './cast';
import { denseKernels } from './dense';
import { gruKernels } from './gru';
import { poolingKernels } from './pooling';
import { countRivals, topK } from './ranking';
import { adam, rowKernels } from './rows';

const NAME = 'webgpu';
const LIMITS = [
  'maxBufferSize',
  'maxStorageBufferBindingSize',
  'maxComputeWorkgroupStorageSize',
  'maxComputeWorkgroupSizeX',
  'maxComputeInvocationsPerWorkgroup',
] as const;

/** Dawn calls only SwiftShader a fallback. The others are Mesa's and Windows' software drivers, and Dawn's dummy. */
function isSoftware({ isFallbackAdapter, architecture, device, description }: GPUAdapterInfo): boolean {
  const words = /swiftshader|llvmpipe|lavapipe|software|\bwarp\b|basic.render|null-backend/i;
  return isFallbackAdapter || words.test([architecture, device, description].join());
}

export async function webgpuBackend(): Promise<Backend> {
  if (!mayHaveAdapter()) throw new UnavailableError(...NO_ADAPTER);
  const { create, globals } = await import('webgpu');
  Object.assign(globalThis, globals);
  // The stock backend looks for it there, and Dawn lives only while something refers to it.
  const { gpu } = Object.assign(navigator, { gpu: create(process.env.KITH_DAWN?.split(';') ?? []) });
  const adapter = await gpu.requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter) throw new UnavailableError(...NO_ADAPTER);
  if (process.versions.electron) {
    throw new UnavailableError(
      'WebGPU cannot run inside Electron, and Kith knows of no Node 22 or newer.',
      'Start Kith with such a Node, or set KITH_NODE to its path.',
    );
  }
  const { info, limits } = adapter;
  const device = await adapter.requestDevice({
    requiredLimits: Object.fromEntries(LIMITS.map((name) => [name, limits[name]])),
  });
  const backend = new DawnBackend(device, info);
  tf.registerBackend(NAME, () => backend);
  replaceCast(NAME);

  const kernels = { ...rowKernels, ...denseKernels, ...gruKernels, ...poolingKernels };
  const largest = Math.min(limits.maxBufferSize, limits.maxStorageBufferBindingSize);
  // Dawn gives the adapter's name in lower case with hyphens, and its driver as the description.
  const name = `${info.device.replaceAll('-', ' ').trim()}${info.description && ` (${info.description})`}`;
  return {
    registered: NAME,
    device: { name, isGpu: !isSoftware(info), memory: `up to ${formatBytes(largest)} a tensor` },
    fused: { ...withGradients(kernels), ...poolingOver(kernels), adam, countRivals, topK },
    pairsAtOnce: 16_384,
    pace: () => backend.pace(),
  };
}
