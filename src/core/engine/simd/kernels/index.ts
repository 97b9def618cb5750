// AssemblyScript. Every kernel takes a range of work `from`..`to`, then addresses and sizes. A `width` counts floats.
// No result may depend on which thread runs a range, so sums across ranges go through per-range partial sums.
export { activationGradient, affine, matMul, transposedMatMul } from './affine';
export { attend, attendGradient } from './attention';
export { add, copy, dropout, scale } from './elementwise';
export { gru, gruGradient } from './gru';
export { bprLoss, sumSquares, sumSquaresGradient } from './losses';
export { adam } from './optimiser';
export { poolNearest, poolNearestGradient, softmaxWithin, softmaxWithinGradient } from './pooling';
export { countRivals, crossDot, topK } from './ranking';
export {
  dotRows,
  multiplyRows,
  roundTrip,
  scatterRows,
  scatterSparse,
  softmax,
  softmaxGradient,
  spmm,
  sumRows,
  transpose,
} from './rows';
export { expDigamma, inferTopics } from './topics';
