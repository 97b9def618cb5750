import * as tf from '@tensorflow/tfjs-core';
import type { Backend } from '../backends';
import { simd, SimdBackend } from './backend';
import { adam } from './fused/adam';
import { affine } from './fused/affine';
import { attend } from './fused/attention';
import { gru } from './fused/gru';
import { bprLoss, sumSquares } from './fused/losses';
import { poolNearest, softmaxWithin, weightedSums } from './fused/pooling';
import { transposedMatMul } from './fused/primitives';
import { countRivals, crossDot, topK } from './fused/ranking';
import { dot, dropout, gather, multiply, roundTrip, softmax, spmm, spread } from './fused/rows';
import { expDigamma, inferTopics } from './fused/topics';
import { registerStockKernels } from './stock';

tf.registerBackend('simd', () => new SimdBackend());
registerStockKernels('simd');

export const simdBackend: Backend = {
  fused: {
    gather,
    spmm,
    roundTrip,
    affine,
    multiply,
    dot,
    softmax,
    dropout,
    attend,
    softmaxWithin,
    weightedSums,
    poolNearest,
    gru,
    bprLoss,
    sumSquares,
    adam,
    spread,
    expDigamma,
    inferTopics,
    gram: (x) => transposedMatMul(x, x),
    crossDot,
    countRivals,
    topK,
  },
  setThreads: (threads) => simd().pool.setThreads(threads),
};
