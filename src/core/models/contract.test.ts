// What every model must do, in each task that it serves. The rules for honest numbers have a suite of their own.
import * as tf from '@tensorflow/tfjs-core';
import { beforeAll, describe, expect, test } from 'vitest';
import { range } from '../arrays';
import { useBackend } from '../engine/backends';
import { fromSafetensors, toSafetensors } from '../store/safetensors';
import { datasetOf, plantedFiles, randomFiles } from '../testing/fixtures';
import { createModel, isDue, scoreItems, TESTED_BACKEND, train, TRAINED_USES, USES, viewOf } from '../testing/training';
import { REFERENCE_MODELS } from './registry';

/** Small, and with rates that suit a few hundred rows. */
const QUICK = { dim: 16, batch: 256, shortlist: 30, examples: 4000 };
const FEW_ROWS = randomFiles({ users: 60, items: 110 });

beforeAll(() => useBackend(TESTED_BACKEND));

describe.each(USES.filter(isDue))('$name in $task', ({ name, task, definition }) => {
  test.skipIf(name === REFERENCE_MODELS[task])('learns planted structure that the reference cannot', async () => {
    const { data } = await datasetOf(plantedFiles());
    const rates = 'lr' in definition.settings.shape && {
      lr: 0.01,
      l2: 0.001,
      prior: 0,
      social: 0.01,
      epochs: 15,
      patience: 15,
    };
    const [own, reference] = [
      await train(data, name, { ...QUICK, ...rates }, { task }),
      await train(data, REFERENCE_MODELS[task], {}, { task }),
    ];
    if (task === 'rating') expect(own.metrics.rmse).toBeLessThan(0.8 * reference.metrics.rmse);
    else
      for (const metric of ['hr@25/sampled99', 'recall@25/full'])
        expect(own.metrics[metric]).toBeGreaterThan(1.6 * reference.metrics[metric]);
  });

  test(definition.usesLinks ? 'depends on the links, and runs without any' : 'ignores the links', async () => {
    const { data } = await datasetOf(FEW_ROWS);
    const unlinked = { ...data, links: { truster: new Int32Array(), trustee: new Int32Array() } };
    const scoresOn = async (rows) => {
      const { model } = await createModel(viewOf(rows), name, QUICK, { task });
      await model.trainer?.runEpoch(1);
      return (await scoreItems(model, 1, range(50))).join();
    };
    expect((await scoresOn(data)) !== (await scoresOn(unlinked))).toBe(definition.usesLinks ?? false);
  });

  test.skipIf(task === 'rating')('scores all items at once as it does one by one', async () => {
    const view = viewOf((await datasetOf(FEW_ROWS)).data);
    const { model } = await createModel(view, name, { ...QUICK, keep: 1, shortlist: name === 'scan' ? 1000 : 30 });
    await model.trainer?.runEpoch(1);
    const [scorer, each] = [await model.scorer(), await scoreItems(model, 2, range(view.items))];
    const all = scorer.scoreAll
      ? (await (await scorer.scoreAll(Int32Array.of(1, 2))).array())[1]
      : await scoreItems(model, 2, range(view.items).reverse()).then((scores) => scores.reverse());
    expect(all.map((score) => score - all[0])).toEqual(each.map((score) => expect.closeTo(score - each[0], 4)));
  });
});

describe.each(TRAINED_USES.filter(isDue))('$name in $task', ({ name, task }) => {
  test('keeps tensor memory flat from epoch to epoch, and frees it all', async () => {
    const [before, readings] = [tf.memory().numTensors, []];
    const report = async (_, epoch) => epoch && readings.push([tf.memory().numTensors, tf.memory().numBytes]);
    await train((await datasetOf(FEW_ROWS)).data, name, { ...QUICK, epochs: 3, patience: 3 }, { report, task });
    expect(readings).toEqual(Array(3).fill(readings[0]));
    expect(tf.memory().numTensors).toBe(before);
  });

  test('scores the same once saved and loaded', async () => {
    const view = viewOf((await datasetOf(FEW_ROWS)).data);
    const [first, second] = [
      await createModel(view, name, QUICK, { task }),
      await createModel(view, name, QUICK, { task, seed: 1 }),
    ];
    await first.model.trainer.runEpoch(1);
    const scores = await scoreItems(first.model, 3, range(50));
    expect(await scoreItems(second.model, 3, range(50))).not.toEqual(scores);
    second.parameters.restore(fromSafetensors(toSafetensors(await first.parameters.read(), {})));
    expect(await scoreItems(second.model, 3, range(50))).toEqual(scores);
  });
});
