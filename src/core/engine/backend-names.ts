/** `tensorflow-cpu` is the code of `cuda` on a CPU, to check it where there is no GPU. */
export const BACKEND_NAMES = ['simd', 'cuda', 'webgpu', 'tensorflow-cpu'] as const;
export type BackendName = (typeof BACKEND_NAMES)[number];

/** What a backend computes on. */
export interface Device {
  name: string;
  /** Only a real GPU counts: not a software adapter, and not libtensorflow on a CPU. */
  isGpu: boolean;
  /** In words, since WebGPU tells only how large one tensor may be. */
  memory: string;
}
