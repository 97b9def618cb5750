import * as tf from '@tensorflow/tfjs-core';
import { beforeAll, expect, test } from 'vitest';
import { Random } from '../random';
import { Adam } from './adam';
import { ops, useBackend } from './backends';
import { Parameters } from './parameters';

beforeAll(() => useBackend('simd'));

test("takes the steps of TensorFlow.js's own Adam, and leaves unread rows alone", async () => {
  const start = Float32Array.of(1, -2, 0.5, 3, 7, 7);
  const rows = Int32Array.of(0, 1, 1);
  const parameters = new Parameters(new Random(0));
  const embedding = parameters.embedding('table', [3, 2], start);
  await new Adam(parameters, 0.1).minimise([1, 2, 3, 4], (n) => tf.mul(ops.sumSquares(embedding.rows(rows)), n));

  const [table, reference] = [tf.variable(tf.tensor2d(start, [3, 2])), tf.train.adam(0.1, 0.9, 0.999, 1e-8)];
  for (const n of [1, 2, 3, 4]) reference.minimize(() => tf.mul(tf.sum(tf.square(tf.gather(table, rows))), n));
  const { values } = (await parameters.read()).table;
  expect([...values]).toEqual([...table.dataSync()].map((value) => expect.closeTo(value, 4)));
  expect([...values.subarray(4)]).toEqual([7, 7]);
});

test('the shared memory stops growing once a step has been taken', async () => {
  const parameters = new Parameters(new Random(0));
  const embedding = parameters.embedding('table', [500, 16], parameters.normal(1));
  const [adam, rows] = [new Adam(parameters, 0.1), Int32Array.from({ length: 900 }, (_, i) => i % 400)];
  const epoch = () => adam.minimise([rows, rows], (batch) => ops.sumSquares(embedding.rows(batch)));
  await epoch();
  const reserved = tf.backend().heap.reservedBytes;
  for (let i = 0; i < 5; i++) await epoch();
  expect(tf.backend().heap.reservedBytes).toBe(reserved);
});
