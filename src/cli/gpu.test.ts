import { expect, test } from 'vitest';
import { pretendDriver } from '../core/testing/nvidia';
import { TESTED_BACKEND } from '../core/testing/training';
import { session } from './testing/session';

test('a run records its backend and device, and explains on the CPU', () => {
  const { data, json } = session();
  const settings = ['--set', 'epochs=1', '--set', 'dim=8'];
  const { runs, reference } = json('run', data, '--models', 'hgath', ...settings, '--backend', TESTED_BACKEND);
  const device = TESTED_BACKEND === 'webgpu' ? expect.stringMatching(/swiftshader/i) : reference[0].device;
  expect([...runs, ...reference]).toMatchObject([
    { status: 'done', backend: TESTED_BACKEND, device },
    { backend: 'simd' },
  ]);
  const [first] = json('recommend', runs[0].id, '--user', '1', '--top', '1', '--explain').items;
  expect(first.explanation.parts).toHaveProperty('hyperedges');
});

test.runIf(TESTED_BACKEND === 'tensorflow-cpu')(
  'neither a CPU libtensorflow nor a software adapter passes for a GPU',
  () => {
    pretendDriver('570.1', ['NVIDIA A100', 40960, '8.0']);
    const { data, json, kith } = session();
    expect(json('doctor').backends).toMatchObject({
      cuda: { available: false, reason: 'libtensorflow 2.19.1 does not find the NVIDIA A100.' },
      webgpu: { available: true, device: { isGpu: false } },
      'tensorflow-cpu': { available: true, device: { isGpu: false } },
    });
    const { status, stderr } = kith('run', data, '--models', 'bpr', '--backend', 'cuda');
    expect([status, stderr, json('list').studies]).toEqual([
      1,
      expect.stringMatching(/does not find.*kith doctor/),
      [],
    ]);
  },
);
