import { beforeAll, expect, test } from 'vitest';
import { useBackend } from '../engine/backends';
import { Heap } from '../engine/simd/heap';
import { datasetOf, RANDOM_SPLIT, randomFiles } from '../testing/fixtures';
import { IS_QUICK } from '../testing/quick';
import { isMain, train, TRAINED_USES } from '../testing/training';
import { settingsOf } from './contract';
import { memoryNeed } from './footprint';

let [live, peak] = [0, 0];

beforeAll(async () => {
  await useBackend('simd');
  for (const [method, change] of [
    ['allocate', (bytes) => bytes],
    ['allocateIdle', (bytes) => bytes],
    ['free', (_, bytes) => -bytes],
  ]) {
    const original = Heap.prototype[method];
    Heap.prototype[method] = function (...args) {
      peak = Math.max(peak, (live += change(...args)));
      return original.apply(this, args);
    };
  }
});

test.each(TRAINED_USES.filter((use) => use.task === 'ranking' && (!IS_QUICK || isMain(use))))(
  "$name's tensors take about what is estimated",
  async ({ definition }) => {
    const { data } = await datasetOf(randomFiles({ users: 1200, items: 1800, each: 8 }));
    const [users, items] = [data.userIds.length, data.itemIds.length];
    const size = { users, items, rows: data.interactions.user.length, links: data.links.truster.length };
    const settings = settingsOf(definition, 'ranking', { dim: 96, epochs: 1, batch: 900, folds: 1 });
    const protocol = { ...RANDOM_SPLIT, split: 'random:90/0.05/9.95' };
    const before = (peak = live);
    await train(data, definition, settings, { protocol, isTrial: true });
    const ratio = memoryNeed(definition, settings, 'ranking', size).tensors / (peak - before);
    expect(ratio).toSatisfy((value) => value > 0.8 && value < 2.7);
  },
);
