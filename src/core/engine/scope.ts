import * as tf from '@tensorflow/tfjs-core';

/**
 * Like `tf.tidy`, but the tensors that `make` creates live until `dispose`. For results that close over tensors, which
 * `tf.tidy` cannot see.
 */
export function retained<Value>(make: () => Value): { value: Value; dispose: () => void } {
  let value!: Value;
  const tensors = tf.tidy(() => {
    value = make();
    return [...tf.engine().state.activeScope.track];
  });
  return { value, dispose: () => tf.dispose(tensors) };
}
