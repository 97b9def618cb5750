import type { AdamUpdate } from '../../operations/contract';
import { simd } from '../backend';
import { grainFor } from './primitives';

export function adam({ weights, means, squares, gradient, rows, rate, epsilon, beta1, beta2 }: AdamUpdate): void {
  const [count, width] = gradient.shape;
  const grain = grainFor(count, 4 * width);
  simd().launch('adam', count, grain, weights, means, squares, gradient, rows, width, rate, beta1, beta2, epsilon);
}
