import * as tf from '@tensorflow/tfjs-core';
import { floats } from '../arrays';
import type { Random } from '../random';
import { Embedding } from './embedding';

type Weight = tf.Variable<tf.Rank.R2>;
type Shape = [rows: number, width: number];

/** Starting values: given, or by flat position. */
export type Start = Float32Array | ((position: number) => number);

export interface HostMatrix {
  shape: number[];
  values: Float32Array;
}

export type Weights = Record<string, HostMatrix>;

export function makeVariable(shape: Shape, values: Float32Array): Weight {
  return tf.tidy(() => tf.variable(tf.tensor2d(values, shape)));
}

/** Everything that a model has learned, by name: what is optimised, saved and restored. */
export class Parameters {
  readonly matrices: Weight[] = [];
  readonly embeddings: Embedding[] = [];
  readonly anchor: tf.Variable = tf.tidy(() => tf.variable(tf.scalar(0)));
  private readonly named = new Map<string, Weight>();

  /** With `saved`, no time goes into drawing starting values. */
  constructor(
    private readonly random: Random,
    private readonly saved: Weights = {},
  ) {}

  /** PyTorch's start for a linear layer with `fanIn` inputs. */
  uniform(fanIn: number): Start {
    return () => (2 * this.random.uniform() - 1) / Math.sqrt(fanIn);
  }

  normal(deviation: number): () => number {
    return () => this.random.normal() * deviation;
  }

  matrix(name: string, shape: Shape, start: Start = this.uniform(shape[0])): Weight {
    const weight = this.fixed(name, shape, start);
    this.matrices.push(weight);
    return weight;
  }

  embedding(name: string, shape: Shape, start: Start): Embedding {
    const embedding = new Embedding(this.fixed(name, shape, start), this.anchor);
    this.embeddings.push(embedding);
    return embedding;
  }

  /** Saved with the weights, but not optimised. */
  fixed(name: string, shape: Shape, start: Start): Weight {
    if (this.named.has(name)) throw new Error(`Two parameters are named ${name}.`);
    const values =
      this.saved[name]?.values ?? (typeof start === 'function' ? floats(shape[0] * shape[1], start) : start);
    const weight = makeVariable(shape, values);
    this.named.set(name, weight);
    return weight;
  }

  /** What `make` returns, and the matrices that it adds. */
  withMatrices<Value>(make: () => Value): [Value, Weight[]] {
    const earlier = this.matrices.length;
    return [make(), this.matrices.slice(earlier)];
  }

  async read(): Promise<Weights> {
    const weights: Weights = {};
    for (const [name, weight] of this.named)
      weights[name] = { shape: weight.shape, values: await weight.data<'float32'>() };
    return weights;
  }

  restore(weights: Weights): void {
    for (const [name, weight] of this.named) {
      tf.tidy(() => weight.assign(tf.tensor2d(weights[name].values, weights[name].shape as Shape)));
    }
  }

  dispose(): void {
    tf.dispose([this.anchor, ...this.named.values()]);
  }
}
