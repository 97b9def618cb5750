import { EventEmitter } from 'node:events';
import { existsSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { Service } from './service';
import { Workspace } from './store/workspace';
import { planStudy } from './studies/plan';
import { datasetOf, folderWith, randomFiles } from './testing/fixtures';

/** A service whose workers do nothing until the test ends them. */
function idleService(folder, resources) {
  const workers = [];
  const launch = () => {
    const worker = Object.assign(new EventEmitter(), { threads: [] });
    workers.push(worker);
    return {
      send: ({ threads }) => worker.threads.push(threads),
      onMessage: (listener) => worker.on('message', listener),
      onExit: (listener) => worker.once('exit', listener),
      kill: () => worker.emit('exit', 'SIGKILL'),
    };
  };
  const service = new Service(new Workspace(folder), launch, resources);
  onTestFinished(() => service.close());
  const start = async (request = {}) => {
    const dataset = await datasetOf(randomFiles());
    service.workspace.datasets.save(dataset);
    return service.start(dataset.id, planStudy(dataset, { models: ['up', 'ups'], ...request }));
  };
  const statuses = (id) => service.study(id).runs.map(({ status }) => status);
  return { service, workers, start, statuses };
}

test('a crash or an error costs one run, and the last run gets every core', async () => {
  const { service, workers, start, statuses } = idleService(folderWith(), { threads: 4, jobs: 2 });
  const id = await start();
  expect(statuses(id)).toEqual(['running', 'running', 'queued']);
  workers[0].emit('exit', 'SIGSEGV');
  await setImmediate();
  workers[1].emit('message', { kind: 'failed', message: 'Lower lr.' });
  await setImmediate();
  expect(statuses(id)).toEqual(['failed', 'failed', 'running']);
  expect(service.study(id).runs.map(({ error }) => error)).toEqual([
    expect.stringContaining('SIGSEGV'),
    'Lower lr.',
    null,
  ]);
  expect(workers[2].threads).toEqual([2, 4]);
});

test('only as many runs start as memory allows, but always one', async () => {
  const started = async (memory) => {
    const { start, statuses } = idleService(folderWith(), { jobs: 9, memory });
    return statuses(await start()).filter((status) => status === 'running').length;
  };
  expect([await started(2 ** 28), await started(2 ** 30), await started(2 ** 33)]).toEqual([1, 2, 3]);
});

test('cancelling stops one study and lets the next begin; resuming queues it again', async () => {
  const { service, start, statuses } = idleService(folderWith(), { jobs: 1 });
  const [first, second] = [await start(), await start()];
  await service.queue.stop(first, 'cancelled');
  expect([statuses(first), statuses(second)]).toEqual([Array(3).fill('cancelled'), ['running', 'queued', 'queued']]);
  service.resume(first);
  expect(statuses(first)).toEqual(Array(3).fill('queued'));
});

test('a paused queue starts nothing, and a study that is put first goes next', async () => {
  const { service, workers, start, statuses } = idleService(folderWith(), { jobs: 1 });
  const [first, second] = [await start(), await start({ splitSeed: 1 })];
  service.queue.pause(true);
  workers[0].emit('exit', 'SIGKILL');
  await setImmediate();
  service.queue.putFirst(second);
  expect([workers.length, service.queue.state]).toEqual([1, { isPaused: true, studies: [second, first] }]);
  service.queue.pause(false);
  expect([statuses(first), statuses(second)]).toEqual([
    ['interrupted', 'queued', 'queued'],
    ['running', 'queued', 'queued'],
  ]);
});

test('a run waits for an identical one that is training, and for the trials of its search', async () => {
  const { start, statuses } = idleService(folderWith(), { jobs: 9 });
  await start();
  expect(statuses(await start({ models: ['up', 'mf'] }))).toEqual(['queued', 'queued', 'running']);
  expect(statuses(await start({ models: ['bpr'], search: 2 })).slice(1)).toEqual(['running', 'running', 'queued']);
});

test('another process sees a live study as running and cannot take it, but finds an ownerless one interrupted', async () => {
  const folder = folderWith();
  const [owner, other] = [idleService(folder), idleService(folder)];
  const live = await owner.start();
  expect(other.service.studies()).toMatchObject([{ id: live, status: 'running' }]);
  expect(() => other.service.resume(live)).toThrow(/already running/);

  const { dataset, ...plan } = owner.service.study(live);
  const ownerless = owner.service.workspace.studies.add(dataset.id, plan);
  expect(other.statuses(ownerless)).toEqual(Array(3).fill('interrupted'));
});

test('deleting a dataset takes its studies and their folders, but waits for none that is running', async () => {
  const { service, start } = idleService(folderWith());
  const { datasets } = service.workspace;
  const id = await start();
  const [{ id: dataset }] = datasets.list();
  datasets.save(await datasetOf(randomFiles({ seed: 1 })));
  expect(() => service.deleteDataset(dataset)).toThrow(`Study ${id} is running`);
  await service.queue.stop(id, 'cancelled');
  service.deleteDataset(dataset);
  expect([datasets.list().length, service.studies(), service.workspace.runs.ofStudy(id)]).toEqual([1, [], []]);
  expect(existsSync(service.workspace.studyFolder(id))).toBe(false);
});
