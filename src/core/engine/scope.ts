import * as tf from '@tensorflow/tfjs-core';
import { joined } from '../arrays';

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

/** Reads some tensors as one array, and frees them. Reading none before the last is queued keeps the backend busy. */
export async function readJoined(parts: tf.Tensor[]): Promise<Float32Array> {
  const values = await Promise.all(parts.map((part) => part.data<'float32'>())).finally(() => tf.dispose(parts));
  return values.length > 0 ? joined(...values) : new Float32Array();
}
