// The native half of @tensorflow/tfjs-node-gpu. Its JavaScript half would load a second TensorFlow.js, and calls functions
// that Node has removed.
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { cudaPaths } from '../../devices/cuda-paths';
import { UnavailableError } from '../../devices/types';

export interface Output {
  id: number;
  shape: number[];
  dtype: number;
}

export interface Attribute {
  name: string;
  type: number;
  value: unknown;
}

export interface Binding {
  TF_Version: string;
  isUsingGpuDevice(): boolean;
  /** Copies to the device all but int32. An int64 is two elements of an Int32Array. */
  createTensor(shape: number[], dtype: number, values: ArrayBufferView): number;
  deleteTensor(id: number): void;
  tensorDataSync(id: number): Float32Array | Int32Array | Uint8Array;
  executeOp(name: string, attributes: Attribute[], inputs: number[], outputs: number): Output[];
}

/** TF_DataType and TF_AttrType in TensorFlow's C API. */
export const TYPES = { float32: 1, int32: 3, int64: 9, bool: 10 } as const;
const KINDS = { string: 0, int: 1, float: 2, bool: 3, type: 4, shape: 5 } as const;

export function attribute(name: string, kind: keyof typeof KINDS, value: unknown): Attribute {
  return { name, type: KINDS[kind], value };
}

export const typeAttribute = (name: string, type: keyof typeof TYPES): Attribute =>
  attribute(name, 'type', TYPES[type]);

/** `card` is the UUID of the one GPU that it may see: the binding uploads to the last GPU, and computes on the first. */
export function loadBinding(card: string | undefined): Binding {
  const { environment, binding } = cudaPaths();
  if (!existsSync(binding))
    throw new UnavailableError('libtensorflow is not set up.', `Run "kith setup-cuda${card ? '' : ' --cpu'}".`);
  Object.assign(process.env, {
    CUDA_VISIBLE_DEVICES: card ?? '-1',
    TF_FORCE_GPU_ALLOW_GROWTH: 'true',
    // Or Ampere and later cards round the factors of a product to ten bits.
    NVIDIA_TF32_OVERRIDE: '0',
  });
  // oneDNN compiles a kernel for every new shape, and a batch's shapes seldom repeat.
  process.env.TF_ENABLE_ONEDNN_OPTS ??= '0';
  process.env.TF_CPP_MIN_LOG_LEVEL ??= '3';
  process.env.XLA_FLAGS ??= `--xla_gpu_cuda_data_dir=${environment}`;
  return createRequire(import.meta.url)(binding) as Binding;
}
