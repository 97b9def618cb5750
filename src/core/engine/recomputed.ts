import * as tf from '@tensorflow/tfjs-core';

/**
 * `compute(x)`, of which the gradient tape keeps only x: the rest is computed again when its gradient is wanted. That
 * trades one more forward pass for memory. `weights` are the variables that it reads, and it must give the same twice.
 */
export function recomputed<Result extends tf.Tensor>(
  x: tf.Tensor2D,
  weights: tf.Tensor[],
  compute: (x: tf.Tensor2D) => Result,
): Result {
  return tf.customGrad((...args) => {
    (args.at(-1) as tf.GradSaveFunc)([x]);
    return {
      value: tf.tidy(() => compute(x)),
      gradFunc: (dy: Result, [saved]: tf.Tensor[]) => {
        const [engine, inputs] = [tf.engine(), [saved, ...weights]];
        // A nested gradient ends by dropping the active tape, which the outer one still needs.
        const { activeTape } = engine.state;
        const gradients = tf.tidy(() => {
          const { grads } = engine.gradients(() => compute(saved as tf.Tensor2D), inputs, dy);
          return inputs.map((input, i) => (grads[i] as tf.Tensor | undefined) ?? tf.zerosLike(input));
        });
        engine.state.activeTape = activeTape;
        return gradients;
      },
    };
  })(x, ...weights);
}
