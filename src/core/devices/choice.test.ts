// The queue with scripted workers, on a machine that seems to have GPUs.
import { setTimeout } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { Service } from '../service';
import { Workspace } from '../store/workspace';
import { planStudy } from '../studies/plan';
import { datasetOf, folderWith, randomFiles } from '../testing/fixtures';

const working = (isGpu) => ({ available: true, device: { name: 'card', isGpu }, reason: null, fix: null });

/** `seconds` gives each backend's estimate, and a text stands for a crash. */
async function machine({ seconds, webgpu = working(true), training = () => 1, folder = folderWith() }) {
  const [tasks, live, overlaps] = [[], new Set(), []];
  const launch = () => {
    const on = {};
    const send = async (task) => {
      if (task.kind === 'threads') return;
      tasks.push(task);
      overlaps.push([...live.add(task)].map(({ kind, backend }) => `${kind} ${backend}`));
      await setTimeout(5);
      const answers = {
        examine: () => (task.backend === 'cuda' ? working(true) : webgpu),
        measure: () => seconds[task.backend],
      };
      const result = (answers[task.kind] ?? training)(task);
      live.delete(task);
      if (typeof result === 'string') return on.exit(result);
      if (task.kind === 'train')
        service.workspace.runs.finish(task.run, { bestEpoch: null, validation: 0, metrics: {}, seconds: {} }, 1);
      on.message({ kind: 'done', result });
    };
    return {
      send,
      onMessage: (listener) => (on.message = listener),
      onExit: (listener) => (on.exit = listener),
      kill: () => on.exit('SIGKILL'),
    };
  };
  const service = new Service(new Workspace(folder), launch, { threads: 4, gpus: () => ['cuda', 'webgpu'] });
  onTestFinished(() => service.close());
  const dataset = await datasetOf(randomFiles({ users: 2500, items: 400 }));
  service.workspace.datasets.save(dataset);
  const start = (request) => service.start(dataset.id, planStudy(dataset, { models: ['bpr'], ...request }));
  const run = async (request) => {
    const id = await start(request);
    await service.queue.whenEnded(id);
    return service.study(id).runs.filter(({ requested }) => requested);
  };
  return { service, start, run, tasks, overlaps, folder };
}

test.each([
  ['cuda', { simd: 300, cuda: 40, webgpu: 90 }, /5 min.* on simd, 40.* on cuda and .* on webgpu/],
  ['webgpu', { simd: 300, cuda: 'SIGSEGV', webgpu: 90 }, /a failure on cuda/],
  ['simd', { simd: 100, cuda: 95, webgpu: 200 }, /on cuda/],
  ['simd', { simd: 5, cuda: 1, webgpu: 1 }, /too short for a GPU/],
])('auto takes %s from the estimates %o, and says why', async (backend, seconds, choice) => {
  expect(await (await machine({ seconds })).run()).toMatchObject([
    { status: 'done', backend, choice: expect.stringMatching(choice) },
  ]);
});

test('auto never takes a software adapter, and measures a job once, alone', async () => {
  const setting = { seconds: { simd: 300, cuda: 400, webgpu: 1 }, webgpu: working(false) };
  const first = await machine(setting);
  expect((await first.run({ seeds: 3 })).map(({ backend }) => backend)).toEqual(['simd', 'simd', 'simd']);
  expect(first.overlaps.filter((live) => live.join().includes('measure'))).toEqual([
    ['measure simd'],
    ['measure cuda'],
  ]);

  const later = await machine({ ...setting, folder: first.folder });
  await later.run({ settings: ['lr=0.3'] });
  expect(later.tasks.map(({ kind }) => kind)).toEqual(['train']);
});

test('the GPU trains one run at a time, and a crash costs one run', async () => {
  const training = ({ run }) => (run === '3' ? 'SIGSEGV' : 1);
  const { run, overlaps } = await machine({ seconds: { simd: 300, cuda: 40, webgpu: 90 }, training });
  const runs = await run({ seeds: 3 });
  expect(runs.map(({ status }) => status)).toEqual(['done', 'failed', 'done']);
  expect(runs[1].error).toMatch(/SIGSEGV.*cuda backend or its driver/);
  expect(Math.max(...overlaps.map((live) => live.filter((task) => task === 'train cuda').length))).toBe(1);
  expect(overlaps).toContainEqual(['train simd', 'train cuda']);
});

test('a study that is cancelled while it is measured stays so, and resumes', async () => {
  const { service, start, tasks } = await machine({ seconds: { simd: 300, cuda: 40, webgpu: 90 } });
  const id = await start();
  await service.queue.stop(id, 'cancelled');
  expect([service.study(id).runs.map(({ status }) => status), tasks.length]).toEqual([['cancelled', 'cancelled'], 1]);
  await service.queue.whenEnded(service.resume(id));
  expect(service.study(id).runs[1]).toMatchObject({ status: 'done', backend: 'cuda' });
});

test('a backend that is named and cannot run is refused before anything is stored', async () => {
  const { service, start } = await machine({ webgpu: { available: false, reason: 'WebGPU finds no GPU.' } });
  await expect(start({ backend: 'webgpu' })).rejects.toThrow(/finds no GPU.*kith doctor/);
  expect(service.studies()).toEqual([]);
});
