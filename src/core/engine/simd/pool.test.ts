import * as tf from '@tensorflow/tfjs-core';
import { expect, onTestFinished, test } from 'vitest';
import { floats, range } from '../../arrays';
import { ops, useBackend } from '../backends';
import { simd } from './backend';

async function withThreads(threads) {
  const backend = await useBackend('simd');
  await backend.setThreads(threads);
  onTestFinished(() => backend.setThreads(1));
}

test.each([2, 5])('on %i threads, a long queue runs in order while the host reuses its inputs', async (threads) => {
  await withThreads(threads);
  const size = 40_000;
  let total = tf.zeros([size, 1]);
  for (let step = 1; step <= 3000; step++) {
    const earlier = total;
    total = tf.tidy(() => ops.affine({ addends: [earlier, tf.fill([size, 1], step)] }));
    earlier.dispose();
  }
  expect(new Set(total.dataSync())).toEqual(new Set([(3000 * 3001) / 2]));
  // Without a bound, the waiting inputs would take 512 times their size.
  expect(simd().heap.reservedBytes).toBeLessThan(40 * 4 * size);
  total.dispose();
});

test('a stock kernel waits for the queue', async () => {
  await withThreads(2);
  const x = tf.tensor2d(
    floats(400 * 400, () => 1 / 400),
    [400, 400],
  );
  const power = range(30).reduce((y) => ops.affine({ products: [[y, x]] }), x);
  expect(tf.min(power).arraySync()).toBeCloseTo(1 / 400, 5);
});

test('a kernel that traps is named when its result is read', async () => {
  await withThreads(2);
  const y = ops.gather({ source: tf.ones([1, 1]), index: Int32Array.of(2 ** 29) });
  expect(() => y.dataSync()).toThrow(/spmm trapped/);
});
