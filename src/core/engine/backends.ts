import * as tf from '@tensorflow/tfjs-core';
import '@tensorflow/tfjs-core/dist/register_all_gradients';
import type { Operations } from './operations/contract';
import { plain } from './operations/plain';

export interface Backend {
  /** Operations that it has its own kernels for. The rest run by their plain definitions. */
  fused: Partial<Operations>;
  setThreads(threads: number): Promise<void>;
}

/** Each loader registers a TensorFlow.js backend of the same name. */
const LOADERS = {
  simd: async (): Promise<Backend> => (await import('./simd')).simdBackend,
};

export type BackendName = keyof typeof LOADERS;
export const BACKEND_NAMES = Object.keys(LOADERS) as BackendName[];

/** The operations of the active backend. */
export const ops: Operations = { ...plain };

export async function useBackend(name: BackendName): Promise<Backend> {
  const backend = await LOADERS[name]();
  if (!(await tf.setBackend(name))) throw new Error(`The ${name} backend did not start.`);
  Object.assign(ops, plain, backend.fused);
  return backend;
}
