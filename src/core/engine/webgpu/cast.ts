import * as tf from '@tensorflow/tfjs-core';
import { dawn } from './backend';
import { launch } from './launch';

/** The stock cast to floats only relabels the integers, whose bits Kith's kernels would then read as floats. */
export function replaceCast(backendName: string): void {
  const stock = tf.getKernel(tf.Cast, backendName);
  const kernelFunc: tf.KernelFunc = (call) => {
    const x = call.inputs.x!;
    if (x.dtype === 'float32' || call.attrs!.dtype !== 'float32') return stock.kernelFunc(call);
    const y = dawn().makeTensorInfo(x.shape, 'float32');
    launch([tf.util.sizeFromShape(x.shape), 1], { y }, { x }, 'y[i] = f32(x[i]);');
    return y;
  };
  tf.unregisterKernel(tf.Cast, backendName);
  tf.registerKernel({ ...stock, kernelFunc });
}
