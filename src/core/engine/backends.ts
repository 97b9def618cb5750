import * as tf from '@tensorflow/tfjs-core';
import '@tensorflow/tfjs-core/dist/register_all_gradients';
import type { BackendName, Device } from './backend-names';
import type { Operations } from './operations/contract';
import { plain } from './operations/plain';
import { setThreads, simdBackend } from './simd';

export interface Backend {
  /** Of the TensorFlow.js backend that it has registered. */
  registered: string;
  device: Device;
  /** Operations that it has its own kernels for. The rest run by their plain definitions. */
  fused: Partial<Operations>;
  /** Pairs in one pass through a scoring network: what stays in a CPU's cache, or keeps a GPU busy. */
  pairsAtOnce: number;
  /** Awaited between training steps, so that the host never runs far ahead of the device. */
  pace?(): Promise<void>;
}

const LOADERS: Record<BackendName, () => Backend | Promise<Backend>> = {
  simd: simdBackend,
  cuda: async () => (await import('./cuda')).tensorflowBackend('gpu'),
  webgpu: async () => (await import('./webgpu')).webgpuBackend(),
  'tensorflow-cpu': async () => (await import('./cuda')).tensorflowBackend('cpu'),
};

const loaded = new Map<BackendName, Backend>();
let active: BackendName = 'simd';

/** The operations of the active backend. */
export const ops: Operations = { ...plain };

export const activeBackend = (): Backend => loaded.get(active)!;

/** The threads are those of `simd`, which works out derived data for every backend. */
export async function useBackend(name: BackendName): Promise<Backend & { setThreads: typeof setThreads }> {
  const backend = loaded.get(name) ?? (await LOADERS[name]());
  loaded.set(name, backend);
  if (!(await tf.setBackend(backend.registered))) throw new Error(`The ${name} backend did not start.`);
  Object.assign(ops, plain, backend.fused);
  active = name;
  return { ...backend, setThreads };
}

/** Runs `work` on another backend, and then returns to the active one. */
export async function onBackend<Result>(name: BackendName, work: () => Result | Promise<Result>): Promise<Result> {
  const previous = active;
  await useBackend(name);
  try {
    return await work();
  } finally {
    await useBackend(previous);
  }
}
