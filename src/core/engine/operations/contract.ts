import { tensor2d, type Scalar, type Tensor2D, type Variable } from '@tensorflow/tfjs-core';
import { floats } from '../../arrays';
import type { Sparse } from '../../graph/sparse';

// Numbers are tensors; structure (indices, offsets) is host data, so no operation has to read anything back.
// A GPU keeps its copy of such an array, so never change one that an operation has seen.

/** Row i is row `index[i]` of `source`. Fused kernels read it in place, so sharing a row costs nothing. */
export interface Picked {
  source: Tensor2D;
  index?: Int32Array;
}

export type Rows = Tensor2D | Picked;

export function picked(rows: Rows): Picked {
  return 'source' in rows ? rows : { source: rows };
}

export function pick(source: Tensor2D, index?: Int32Array): Picked {
  return { source, index };
}

export function countRows({ source, index }: Picked): number {
  return index?.length ?? source.shape[0];
}

export function column(values: Float32Array): Tensor2D {
  return tensor2d(values, [values.length, 1]);
}

/** `leaky` has a slope of 0.01 below zero. */
export const ACTIVATIONS = ['none', 'relu', 'tanh', 'sigmoid', 'leaky'] as const;
export type Activation = (typeof ACTIVATIONS)[number];

/** activation(Σ x·W + Σ addends + bias): a dense layer over several inputs, without joining them. */
export interface Affine {
  products?: [x: Tensor2D, weights: Tensor2D][];
  addends?: Rows[];
  /** [1, width] */
  bias?: Tensor2D;
  activation?: Activation;
}

/** For each query q: Σ softmax(vector · relu(key + q)) · value over its segment, or zero if that is empty. */
export interface Attention {
  queries: Rows;
  keys: Tensor2D;
  values: Tensor2D;
  /** [width, 1] */
  vector: Tensor2D;
  /** Where each segment's keys and values start, and the last one's end. */
  offsets: Int32Array;
  /** Each query's segment, in ascending order. */
  segmentOf: Int32Array;
}

/** 1,024 quantiles. Adding a draw to log-weights and taking the largest samples without replacement. */
export const GUMBEL: Float32Array = floats(1024, (i) => -Math.log(-Math.log((i + 0.5) / 1024)));

/** For each query: Σ softmax(logit) · value over those of its segment's neighbours that are nearest to it. */
export interface NearestPooling {
  /** They get no gradient, since they only choose. */
  queries: Tensor2D;
  values: Tensor2D;
  /** Each segment's rows of `values`, and a logit for each entry. */
  neighbours: Sparse;
  logits: Tensor2D;
  segmentOf: Int32Array;
  /** How many each segment keeps. Any that tie with the last are kept too. */
  quotas: Int32Array;
  /** Whether nearness is minus the squared distance, or minus the distance. */
  squared: boolean;
  /** If given, the neighbours are drawn: place p of query q gains `GUMBEL[scramble(seed + 1024q + p) >>> 22]`. */
  seed?: number;
}

/** Where some entries of `scores` stand in their rows. */
export interface Rivals {
  scores: Tensor2D;
  entries: Sparse;
  /** Each row's columns that are no rivals. */
  excluded: Sparse;
}

/**
 * Row i is the state after reading input rows `starts[i]` to `ends[i] − 1`, starting from zero:
 * [r; z] = σ(gate input + h·gateWeights), h̃ = tanh(candidate input + (r ∘ h)·candidateWeights), h = z ∘ h + (1 − z) ∘ h̃.
 */
export interface Gru {
  gateInputs: Tensor2D;
  candidateInputs: Tensor2D;
  gateWeights: Tensor2D;
  candidateWeights: Tensor2D;
  starts: Int32Array;
  ends: Int32Array;
}

export interface AdamUpdate {
  weights: Variable;
  means: Variable;
  squares: Variable;
  gradient: Tensor2D;
  /** The distinct rows that `gradient` is for, if not all. */
  rows?: Int32Array;
  /** With Adam's bias correction already applied, like `epsilon`. */
  rate: number;
  epsilon: number;
  beta1: number;
  beta2: number;
}

/** LDA's variational E-step (Blei et al. 2003), for documents whose words each occur once. */
export interface TopicInference {
  documents: Sparse;
  /** [words, topics]: e^E[ln β] */
  wordTopics: Tensor2D;
  /** How many times each document counts in `expected`. */
  copies: Int32Array;
  prior: number;
  rounds: number;
}

/** What models are written on. Those from `adam` on have no gradient. */
export interface Operations {
  gather: (rows: Picked) => Tensor2D;
  spmm: (matrix: Sparse, x: Tensor2D) => Tensor2D;
  /** Sᵀ·S·x */
  roundTrip: (matrix: Sparse, x: Tensor2D) => Tensor2D;
  affine: (terms: Affine) => Tensor2D;
  multiply: (a: Rows, b: Rows) => Tensor2D;
  /** Row by row, as [rows, 1]. */
  dot: (a: Rows, b: Rows) => Tensor2D;
  softmax: (x: Tensor2D) => Tensor2D;
  /** Drops the element at flat position p if `scramble(seed + p)` is below rate · 2³², and scales up the rest. */
  dropout: (x: Tensor2D, rate: number, seed: number) => Tensor2D;
  attend: (attention: Attention) => Tensor2D;
  /** The softmax of each segment of a column. */
  softmaxWithin: (logits: Tensor2D, offsets: Int32Array) => Tensor2D;
  /** `spmm` with learned weights, as [entries, 1]. */
  weightedSums: (matrix: Sparse, weights: Tensor2D, x: Tensor2D) => Tensor2D;
  poolNearest: (pooling: NearestPooling) => Tensor2D;
  gru: (sequences: Gru) => Tensor2D;
  /** The mean of softplus(negative − positive), where column 0 is the positive. */
  bprLoss: (scores: Tensor2D) => Scalar;
  /** Σ weight · ‖row‖², with weights of one by default. */
  sumSquares: (x: Tensor2D, weights?: Float32Array) => Scalar;
  adam: (update: AdamUpdate) => void;
  /** Σ Sᵀ·x over some pairs (S, x), as `count` rows. */
  spread: (parts: [Sparse, Tensor2D][], count: number) => Tensor2D;
  /** e^ψ(x), kept above about e⁻³⁰ so that products of two stay within float32. */
  expDigamma: (x: Tensor2D) => Tensor2D;
  /** Each document's Dirichlet parameters γ, and the expected count of each word in each topic. */
  inferTopics: (inference: TopicInference) => { gammas: Tensor2D; expected: Tensor2D };
  /** xᵀ·x */
  gram: (x: Tensor2D) => Tensor2D;
  /** a·bᵀ */
  crossDot: (a: Tensor2D, b: Tensor2D) => Tensor2D;
  /** For each entry: the items not at or below it, and those equal to it. So NaN never flatters a rank. */
  countRivals: (rivals: Rivals) => Tensor2D;
  /** Each row's k best, in order, outside its sorted `excluded` columns. Where there are too few, −1 and −∞. */
  topK: (scores: Tensor2D, k: number, excluded: Sparse) => { columns: Tensor2D; values: Tensor2D };
}
