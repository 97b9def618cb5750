import { setImmediate } from 'node:timers/promises';
import * as tf from '@tensorflow/tfjs-core';
import { chosenCard } from '../../devices/nvidia';
import { UnavailableError } from '../../devices/types';
import { formatBytes } from '../../text';
import type { Backend } from '../backends';
import { poolingOver } from '../gpu/pooling';
import { withGradients } from '../operations/gradients';
import { simdBackend } from '../simd';
import { adam } from './adam';
import { TensorFlowBackend } from './backend';
import { loadBinding } from './binding';
import { gruKernels } from './gru';
import { poolingKernels } from './pooling';
import { rowKernels } from './rows';
import { registerStockKernels } from './stock';

const NAME = 'tensorflow';

/** A process has one TensorFlow, on one device. */
export function tensorflowBackend(on: 'gpu' | 'cpu'): Backend {
  const card = on === 'gpu' ? chosenCard() : undefined;
  const binding = loadBinding(card?.uuid);
  if (card && !binding.isUsingGpuDevice()) {
    throw new UnavailableError(
      `libtensorflow ${binding.TF_Version} does not find the ${card.name}.`,
      'Run "kith setup-cuda" again, without --cpu. If that does not help, TF_CPP_MIN_LOG_LEVEL=0 makes "kith doctor" show why.',
    );
  }
  tf.registerBackend(NAME, () => new TensorFlowBackend(binding));
  registerStockKernels(NAME);
  const kernels = { ...rowKernels, ...gruKernels, ...poolingKernels };
  return {
    registered: NAME,
    device: card ? { name: card.name, isGpu: true, memory: formatBytes(card.bytes) } : simdBackend().device,
    fused: { ...withGradients(kernels), ...poolingOver(kernels), adam },
    pairsAtOnce: card ? 16_384 : 2048,
    // The copies of collected arrays are freed between turns of the event loop.
    pace: () => setImmediate(),
  };
}
