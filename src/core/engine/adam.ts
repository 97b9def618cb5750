import * as tf from '@tensorflow/tfjs-core';
import { sum } from '../arrays';
import { activeBackend, ops } from './backends';
import { makeVariable, type Parameters } from './parameters';
import { readJoined } from './scope';

const [BETA1, BETA2, EPSILON] = [0.9, 0.999, 1e-8];

/** Adam (Kingma and Ba 2015). Embedding rows that a step does not read keep their values and moments. */
export class Adam {
  private readonly moments = new Map<tf.Variable, { means: tf.Variable; squares: tf.Variable }>();
  private steps = 0;

  constructor(
    private readonly parameters: Parameters,
    public rate: number,
  ) {
    for (const weights of [...parameters.matrices, ...parameters.embeddings.map(({ table }) => table)]) {
      const zeros = new Float32Array(weights.size);
      this.moments.set(weights, {
        means: makeVariable(weights.shape, zeros),
        squares: makeVariable(weights.shape, zeros),
      });
    }
  }

  /** Takes a step for each batch and returns the mean loss. Nothing is read back before the last step. */
  async minimise<Batch>(batches: Iterable<Batch>, lossOf: (batch: Batch) => tf.Scalar): Promise<number> {
    const losses: tf.Scalar[] = [];
    for (const batch of batches) {
      losses.push(tf.tidy(() => this.step(() => lossOf(batch))));
      await activeBackend().pace?.();
    }
    return sum(await readJoined(losses)) / Math.max(losses.length, 1);
  }

  dispose(): void {
    for (const { means, squares } of this.moments.values()) tf.dispose([means, squares]);
  }

  private step(loss: () => tf.Scalar): tf.Scalar {
    const { matrices, embeddings, anchor } = this.parameters;
    const { value, grads } = tf.variableGrads(loss, [...matrices, anchor]);
    const correction = Math.sqrt(1 - BETA2 ** ++this.steps);
    const [rate, epsilon] = [(this.rate * correction) / (1 - BETA1 ** this.steps), EPSILON * correction];
    const update = (weights: tf.Variable, gradient: tf.Tensor2D, rows?: Int32Array): void =>
      ops.adam({ weights, ...this.moments.get(weights)!, gradient, rows, rate, epsilon, beta1: BETA1, beta2: BETA2 });

    for (const matrix of matrices) if (matrix.name in grads) update(matrix, grads[matrix.name] as tf.Tensor2D);
    for (const embedding of embeddings) {
      const taken = embedding.takeGradient();
      if (taken) update(embedding.table, taken.gradient, taken.rows);
    }
    return value;
  }
}
