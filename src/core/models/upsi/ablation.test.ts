import { beforeAll, expect, test } from 'vitest';
import { readDataset } from '../../data/reading';
import { useBackend } from '../../engine/backends';
import { datasetOf, randomFiles, SAMPLE } from '../../testing/fixtures';
import { IS_QUICK } from '../../testing/quick';
import { deriveOnce, train } from '../../testing/training';
import { ABLATION_LINE_UP } from '../../studies/presets';

function scoresOn({ data }) {
  const derive = deriveOnce();
  return async (name) => (await train(data, name, {}, { derive })).metrics['ndcg@10/sampled99'];
}

beforeAll(() => useBackend('simd'));

test('on random data nothing beats popularity', async () => {
  const score = scoresOn(await datasetOf(randomFiles({ users: 1000, items: 400, each: 15 })));
  const popularity = await score('popularity');
  for (const name of ABLATION_LINE_UP) expect(await score(name), name).toBeLessThan(popularity + 0.01);
});

test.skipIf(IS_QUICK)(
  'on the sample, UP finds the planted taste and the social variants the planted influence',
  async () => {
    const score = scoresOn(await readDataset([SAMPLE]));
    const up = await score('up');
    expect(up).toBeGreaterThan((await score('popularity')) + 0.03);
    expect(await score('ups')).toBeGreaterThan(up + 0.02);
    for (const name of ['ups-a', 'upsi']) expect(await score(name), name).toBeGreaterThan(up + 0.06);
  },
);
