// What every model in the registry must do. The rules for honest numbers have a suite of their own.
import * as tf from '@tensorflow/tfjs-core';
import { beforeAll, describe, expect, test } from 'vitest';
import { range } from '../arrays';
import { readDataset } from '../data/reading';
import { useBackend } from '../engine/backends';
import { datasetOf, randomFiles, SAMPLE } from '../testing/fixtures';
import { createModel, deriveOnce, scoreItems, train, viewOf } from '../testing/training';
import { MODELS } from './registry';

const NDCG = 'ndcg@10/sampled99';
const TRAINED = MODELS.filter(({ settings }) => 'epochs' in settings.shape);

beforeAll(() => useBackend('simd'));

describe.each(TRAINED)('$name', ({ name, usesLinks }) => {
  test('keeps tensor memory flat from epoch to epoch, and frees it all', async () => {
    const [before, readings] = [tf.memory().numTensors, []];
    const report = async (_, epoch) => epoch && readings.push([tf.memory().numTensors, tf.memory().numBytes]);
    await train(datasetOf(randomFiles()).data, name, { epochs: 5, patience: 5, batch: 200 }, { report });
    expect(readings).toEqual(Array(5).fill(readings[0]));
    expect(tf.memory().numTensors).toBe(before);
  });

  test('scores the same once its weights are restored', async () => {
    const view = viewOf(datasetOf(randomFiles()).data);
    const [first, second] = [await createModel(view, name), await createModel(view, name, {}, { seed: 1 })];
    await first.model.trainer.runEpoch(1);
    const scores = await scoreItems(first.model, 3, range(50));
    expect(await scoreItems(second.model, 3, range(50))).not.toEqual(scores);
    second.parameters.restore(await first.parameters.read());
    expect(await scoreItems(second.model, 3, range(50))).toEqual(scores);
  });

  test(usesLinks ? 'depends on the links, and trains without any' : 'ignores the links', async () => {
    const { data } = datasetOf(randomFiles());
    const unlinked = { ...data, links: { truster: new Int32Array(), trustee: new Int32Array() } };
    const [a, b] = [await train(data, name, { epochs: 1 }), await train(unlinked, name, { epochs: 1 })];
    expect(a.metrics[NDCG] !== b.metrics[NDCG]).toBe(usesLinks);
  });
});

test('on random data nothing beats popularity', async () => {
  const [{ data }, derive] = [datasetOf(randomFiles({ users: 1000, items: 400, each: 15 })), deriveOnce()];
  const popularity = (await train(data, 'popularity')).metrics[NDCG];
  for (const { name } of TRAINED) {
    expect((await train(data, name, {}, { derive })).metrics[NDCG], name).toBeLessThan(popularity + 0.01);
  }
});

test('on the sample, UP finds the planted taste and the social variants the planted influence', async () => {
  const [{ data }, derive] = [readDataset([SAMPLE]), deriveOnce()];
  const score = async (name) => (await train(data, name, {}, { derive })).metrics[NDCG];
  const up = await score('up');
  expect(up).toBeGreaterThan((await score('popularity')) + 0.03);
  expect(await score('ups')).toBeGreaterThan(up + 0.02);
  for (const name of ['ups-a', 'upsi']) expect(await score(name), name).toBeGreaterThan(up + 0.06);
});
