// Holds a GPU backend to simd, model by model.
import * as tf from '@tensorflow/tfjs-core';
import { beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { range } from '../../arrays';
import { readDataset } from '../../data/reading';
import { Advisor } from '../../explain/advisor';
import { groundOf, restore } from '../../explain/trained';
import { findModel } from '../../models/registry';
import { datasetOf, RANDOM_SPLIT, randomFiles, SAMPLE } from '../../testing/fixtures';
import { IS_QUICK } from '../../testing/quick';
import {
  createModel,
  deriveOnce,
  isMain,
  scoreItems,
  TESTED_BACKEND,
  train,
  TRAINED_USES,
  viewOf,
} from '../../testing/training';
import { onBackend, ops, useBackend } from '../backends';
import { relativeError } from '../operations/cases';
import { pick } from '../operations/contract';

beforeAll(() => useBackend(TESTED_BACKEND));

async function agreesWithSimd({ name, task }) {
  const [view, derive] = [viewOf((await datasetOf(randomFiles())).data), deriveOnce()];
  const make = () => createModel(view, name, { dim: 16, batch: 256, shortlist: 30 }, { task, derive });
  const [own, cpu] = [await make(), await onBackend('simd', make)];
  const onCpu = (work) => onBackend('simd', work);
  await own.model.trainer.prepare?.();

  // The losses are read once the last step has been queued.
  const [reads, updates] = [vi.spyOn(tf.backend(), 'read'), vi.spyOn(ops, 'adam')];
  onTestFinished(() => vi.restoreAllMocks());
  const loss = await own.model.trainer.runEpoch(1);
  expect(reads.mock.invocationCallOrder[0]).toBeGreaterThan(updates.mock.invocationCallOrder.at(-1));
  expect(relativeError([loss], [await onCpu(() => cpu.model.trainer.runEpoch(1))])).toBeLessThan(1e-3);

  const [ownWeights, cpuWeights] = [await own.parameters.read(), await cpu.parameters.read()];
  const scores = async () => [
    await scoreItems(own.model, 3, range(50)),
    await onCpu(() => scoreItems(cpu.model, 3, range(50))),
  ];
  const trained = await scores();
  own.parameters.restore(cpuWeights);
  await onCpu(() => cpu.parameters.restore(ownWeights));
  const swapped = (await scores()).reverse();
  for (const i of [0, 1]) expect(relativeError(swapped[i], trained[i])).toBeLessThan(1e-4);
}

const AGREES = '$name in $task has the loss of simd, reads nothing back, and scores with its weights';

test.each(TRAINED_USES.filter((use) => !IS_QUICK || (isMain(use) && use.task === 'ranking')))(AGREES, agreesWithSimd);

test.skipIf(IS_QUICK).each(['upsi', 'hgath'])(
  'on the sample, %s reaches every metric of simd within 0.01',
  async (name) => {
    const [{ data }, derive] = [await readDataset([SAMPLE]), deriveOnce()];
    const run = () => train(data, name, { epochs: 3 }, { derive });
    const [own, cpu] = [await run(), await onBackend('simd', run)];
    for (const [metric, value] of Object.entries(cpu.metrics))
      expect(Math.abs(own.metrics[metric] - value), metric).toBeLessThan(0.01);
  },
);

test.each(['upsi', 'hgath'])('%s, trained on the CPU, recommends and explains as it does there', async (name) => {
  const { data } = await datasetOf(randomFiles({ users: 40, items: 50, each: 6 }));
  const recipe = { definition: findModel(name), settings: { epochs: 1, dim: 8 }, seed: 0, derive: deriveOnce() };
  const { weights } = await onBackend('simd', () => train(data, name, recipe.settings, { derive: recipe.derive }));
  const advice = async () => {
    const ground = groundOf(data, RANDOM_SPLIT, { fold: 0, links: 'real', seed: 0 });
    const [advisor, asked] = [new Advisor(await restore(ground, recipe, weights)), { user: '3', top: 3 }];
    const { items } = await advisor.recommend(asked);
    const [{ parts, friends }] = await advisor.explain(asked, [items[0].item]);
    return { items, parts, friends };
  };
  const roughly = (_, value) => (typeof value === 'number' ? expect.closeTo(value, 3) : value);
  const expected = JSON.parse(JSON.stringify(await onBackend('simd', advice)), roughly);
  expect(expected.friends.length).toBeGreaterThan(0);
  expect(await advice()).toEqual(expected);
});

test('running out of memory says so', async () => {
  const huge = async () => ops.gather(pick(tf.zeros([1, 2 ** 22]), new Int32Array(2 ** 22))).data();
  await expect(huge()).rejects.toThrow(/GPU ran out of memory/);
});

test.runIf(TESTED_BACKEND === 'webgpu')('batches of many sizes share their buffers', async () => {
  const made = vi.spyOn(tf.backend().device, 'createBuffer');
  onTestFinished(() => vi.restoreAllMocks());
  for (let rows = 1000; rows < 1200; rows++) {
    tf.tidy(() => void ops.softmax(tf.zeros([rows, 8])));
    await tf.backend().pace();
  }
  expect(made.mock.calls.length).toBeLessThan(10);
});

test.runIf(TESTED_BACKEND === 'webgpu')('a failure on the device is never read as a result', async () => {
  const y = ops.softmax(tf.ones([2, 2]));
  tf.backend().device.createBuffer({ size: 2 ** 50, usage: GPUBufferUsage.STORAGE });
  await expect(y.data()).rejects.toThrow(/exceeds the max buffer size/);
});
