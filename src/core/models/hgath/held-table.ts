import * as tf from '@tensorflow/tfjs-core';
import { Embedding } from '../../engine/embedding';
import { pick } from '../../engine/operations/contract';
import { makeVariable, type Parameters } from '../../engine/parameters';
import { whole } from '../shared/math';

/**
 * The result of a costly computation, held between the steps that redo it. The gradient of the rows read meanwhile is
 * saved up, and the next of those steps passes it on.
 */
export class HeldTable {
  isFilled = false;
  private readonly held: Embedding;

  constructor({ anchor }: Parameters, shape: [number, number]) {
    this.held = new Embedding(makeVariable(shape, new Float32Array(shape[0] * shape[1])), anchor);
  }

  rows(ids: Int32Array): tf.Tensor2D {
    return this.held.rows(ids);
  }

  /** Returns a zero for the step's loss, whose gradient for `fresh` is the saved one. */
  refresh(fresh: tf.Tensor2D): tf.Scalar {
    const saved = this.held.takeGradient();
    this.held.table.assign(fresh);
    this.isFilled = true;
    if (!saved) return tf.scalar(0);
    const passOn = tf.customGrad((_, save) => {
      (save as tf.GradSaveFunc)([saved.gradient]);
      return { value: tf.scalar(0), gradFunc: (_dy: tf.Scalar, [gradient]: tf.Tensor[]) => tf.clone(gradient) };
    });
    return passOn(whole(pick(fresh, saved.rows)));
  }

  dispose(): void {
    this.held.table.dispose();
  }
}
