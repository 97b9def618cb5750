// What a backend computes without gradients. `withGradients` builds the operations from it.
import * as tf from '@tensorflow/tfjs-core';
import type { Sparse } from '../../graph/sparse';
import type { Activation, Picked } from './contract';

export type Matrix = tf.Tensor2D;

/** One for each entry: fixed, or learned as a column. */
export type EntryWeights = Float32Array | Matrix;

export interface Layer {
  products: [x: Matrix, weights: Matrix][];
  addends: Picked[];
  bias?: Matrix;
  activation: Activation;
  shape: [rows: number, width: number];
}

/**
 * The steps of a GRU's sequences, in blocks. A block's steps lie level by level, longest sequence first, so that row i of
 * a level continues row i of the level before.
 */
export interface Packing {
  /** Each block's first level, and each level's first step. */
  blocks: Int32Array;
  levels: Int32Array;
  /** The input row that each step reads. */
  inputRows: Int32Array;
}

export type GruOperands = [gateInputs: Matrix, candidateInputs: Matrix, gateWeights: Matrix, candidateWeights: Matrix];
/** For each step: the state before it, the gates [r; z], r ∘ state, and the candidate. */
export type GruSteps = [before: Matrix, gates: Matrix, reset: Matrix, candidates: Matrix];

export interface GruKernels {
  /** Sequences in a block. */
  gruBlock: number;
  /** The state after each step, and what the gradient needs. */
  gru: (operands: GruOperands, packing: Packing) => [after: Matrix, ...GruSteps];
  /** The gradients of each step's gate input and candidate input. It may use up `dAfter`, the gates and the candidates. */
  gruGradient: (dAfter: Matrix, steps: GruSteps, operands: GruOperands, packing: Packing) => [Matrix, Matrix];
}

export interface Kernels extends GruKernels {
  /** The row of every entry. */
  entryRows: (offsets: Int32Array) => Int32Array;
  gather: (rows: Picked) => Matrix;
  multiplySparse: (matrix: Sparse, weights: EntryWeights | undefined, x: Matrix) => Matrix;
  /** Σ Sᵀ·x over some pairs (S, x), as `count` rows. */
  spread: (parts: [Sparse, Matrix][], count: number) => Matrix;
  /** `count` rows, where entry e adds weights[e] times row e of `entries` to row targets[e], or without targets to row e. */
  scatter: (count: number, targets: Int32Array | undefined, entries: Picked, weights?: EntryWeights) => Matrix;
  multiplyRows: (a: Picked, b: Picked) => Matrix;
  dotRows: (a: Picked, b: Picked) => Matrix;
  affine: (layer: Layer) => Matrix;
  activationGradient: (dy: Matrix, y: Matrix, activation: Exclude<Activation, 'none'>) => Matrix;
  /** a·bᵀ, where b is a layer's weights. */
  timesTransposed: (a: Matrix, b: Matrix) => Matrix;
  /** aᵀ·b */
  transposedTimes: (a: Matrix, b: Matrix) => Matrix;
  /** The column sums, as one row. */
  sumRows: (x: Matrix) => Matrix;
  /** Of each segment of a column, or without `offsets` of each row. */
  softmax: (x: Matrix, offsets?: Int32Array) => Matrix;
  softmaxGradient: (dy: Matrix, y: Matrix, offsets?: Int32Array) => Matrix;
  /** Zero where `scramble(seed + position)` is below the threshold, and otherwise x times the factor. */
  dropout: (x: Matrix, threshold: number, factor: number, seed: number) => Matrix;
}

/**
 * Puts a fused operation on the gradient tape. `forward` returns the result, then whatever else `backward` needs
 * beside the inputs. `backward` returns a gradient for each input.
 */
export function differentiable<Result extends tf.Tensor, Kept extends Matrix[]>(
  inputs: Matrix[],
  forward: () => [Result, ...Kept],
  backward: (dy: Result, inputs: Matrix[], y: Result, ...kept: Kept) => Matrix[],
): Result {
  return tf.customGrad((...args) => {
    const outputs = forward();
    (args.at(-1) as tf.GradSaveFunc)([...inputs, ...outputs]);
    return {
      value: outputs[0],
      gradFunc: (dy: Result, saved: tf.Tensor[]) => {
        const [operands, results] = [saved.slice(0, inputs.length) as Matrix[], saved.slice(inputs.length)];
        const gradients = tf.tidy(() => backward(dy, operands, ...(results as [Result, ...Kept])));
        // Autodiff disposes of a gradient when it adds to it, so no two inputs may share one.
        const own = gradients.map((x, i) => (x === (dy as tf.Tensor) || gradients.indexOf(x) < i ? tf.clone(x) : x));
        // It would also keep every `dy` and all that was saved until the step ends, which doubles a step's memory.
        tf.dispose([dy, saved]);
        return own;
      },
    };
  })(...inputs);
}

/** The result of an operation that has nothing to sum. It stays on the tape, so that its inputs get their zero gradients. */
export function zeros(inputs: Matrix[], shape: [number, number]): Matrix {
  const gradients = (): Matrix[] => inputs.map((input) => tf.zeros(input.shape));
  return differentiable(inputs, (): [Matrix] => [tf.zeros(shape)], gradients);
}
