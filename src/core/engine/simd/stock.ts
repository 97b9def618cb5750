import * as tf from '@tensorflow/tfjs-core';
import type { SimdBackend } from './backend';
import { grainFor } from './fused/primitives';

type FastPath = (backend: SimdBackend, y: tf.TensorInfo, a: tf.TensorInfo, b: tf.TensorInfo, size: number) => void;

/** Replaces the stock kernel for float operands whose shapes `applies` accepts. */
function withFastPath(
  stock: tf.KernelConfig,
  applies: (a: number[], b: number[]) => boolean,
  run: FastPath,
): tf.KernelFunc {
  return (call) => {
    const { a, b } = call.inputs as Required<tf.BinaryInputs> as Record<string, tf.TensorInfo>;
    if (a.dtype !== 'float32' || b.dtype !== 'float32' || !applies(a.shape, b.shape)) return stock.kernelFunc(call);
    const backend = call.backend as SimdBackend;
    const y = backend.blank(a.shape);
    run(backend, y, a, b, tf.util.sizeFromShape(a.shape));
    return y;
  };
}

/** These never look at their inputs' numbers. */
const BLIND: string[] = [tf.Reshape, tf.Identity, tf.Fill, tf.ZerosLike, tf.OnesLike];

/** The others run on the host, so the queued kernels must finish first. */
function waiting(stock: tf.KernelConfig): tf.KernelConfig {
  if (BLIND.includes(stock.kernelName)) return stock;
  const kernelFunc: tf.KernelFunc = (call) => {
    const isBlind = stock.kernelName === tf.Cast && call.inputs.x!.dtype === call.attrs!.dtype;
    if (!isBlind) (call.backend as SimdBackend).pool.finish();
    return stock.kernelFunc(call);
  };
  return { ...stock, kernelFunc };
}

function kernelFor(stock: tf.KernelConfig): tf.KernelFunc {
  switch (stock.kernelName) {
    // Autodiff sums gradients with Add.
    case tf.Add:
      return withFastPath(stock, tf.util.arraysEqual, (backend, y, a, b, size) =>
        backend.launch('add', size, grainFor(size, 1), y, a, b),
      );
    case tf.Multiply:
      return withFastPath(
        stock,
        (_, b) => b.length === 0,
        (backend, y, a, b, size) => backend.launch('scale', size, grainFor(size, 1), y, a, b),
      );
    // The stock kernel would only relabel the bytes or integers, which a fused kernel then reads as floats.
    case tf.Cast:
      return (call) => {
        const [x, backend] = [call.inputs.x!, call.backend as SimdBackend];
        if (x.dtype === 'float32' || call.attrs!.dtype !== 'float32') return stock.kernelFunc(call);
        return backend.makeTensorInfo(x.shape, 'float32', Float32Array.from(backend.readSync(x.dataId) as Int32Array));
      };
    // The stock kernel copies element by element.
    case tf.Concat:
      return (call) => {
        const parts = call.inputs as unknown as tf.TensorInfo[];
        if (call.attrs!.axis !== 0 || parts[0].dtype !== 'float32') return stock.kernelFunc(call);
        return (call.backend as SimdBackend).stacked(parts);
      };
    default:
      return stock.kernelFunc;
  }
}

/** Gives the backend every kernel of the stock CPU backend. */
export function registerStockKernels(backendName: string): void {
  for (const stock of tf.getKernelsForBackend('cpu')) {
    tf.registerKernel({ ...stock, backendName, kernelFunc: kernelFor(waiting(stock)) });
  }
}
