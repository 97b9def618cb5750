import { cpus } from 'node:os';
import * as tf from '@tensorflow/tfjs-core';
import { entryRows } from '../../graph/sparse';
import { formatBytes } from '../../text';
import type { Backend } from '../backends';
import { machineMemory } from '../limits';
import { withGradients } from '../operations/gradients';
import { SimdBackend } from './backend';
import { adam } from './fused/adam';
import { activationGradient, affine } from './fused/affine';
import { attend } from './fused/attention';
import { gruKernels } from './fused/gru';
import { bprLoss, sumSquares } from './fused/losses';
import { poolNearest } from './fused/pooling';
import { scatter, sumRows, timesTransposed, transposedTimes } from './fused/primitives';
import { countRivals, crossDot, topK } from './fused/ranking';
import { dotRows, dropout, gather, multiplyRows, multiplySparse, roundTrip, spread } from './fused/rows';
import { softmax, softmaxGradient } from './fused/softmax';
import { expDigamma, inferTopics } from './fused/topics';
import { registerStockKernels } from './stock';

tf.registerBackend('simd', () => new SimdBackend());
registerStockKernels('simd');

export const setThreads = (threads: number): Promise<void> =>
  (tf.findBackend('simd') as SimdBackend).pool.setThreads(threads);

export function simdBackend(): Backend {
  const rows = { entryRows, gather, multiplySparse, spread, scatter, multiplyRows, dotRows, dropout };
  const dense = { affine, activationGradient, timesTransposed, transposedTimes, sumRows };
  return {
    registered: 'simd',
    device: { name: cpus()[0]?.model.trim() ?? 'CPU', isGpu: false, memory: formatBytes(machineMemory()) },
    pairsAtOnce: 2048,
    fused: {
      ...withGradients({ ...rows, ...dense, softmax, softmaxGradient, ...gruKernels }),
      roundTrip,
      attend,
      poolNearest,
      bprLoss,
      sumSquares,
      adam,
      expDigamma,
      inferTopics,
      crossDot,
      countRivals,
      topK,
    },
  };
}
