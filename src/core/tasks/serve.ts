// The worker's side. Each task loads only the code that it needs.
import { setImmediate } from 'node:timers/promises';
import type { Desk } from '../desk';
import { messageOf } from '../errors';
import { Workspace } from '../store/workspace';
import type { Channel, FromWorker, Question, Task, ToWorker } from './protocol';
import type { Supervisor } from './train';

async function perform(
  task: Exclude<Task, { kind: 'examine' }>,
  workspace: Workspace,
  supervisor: Supervisor,
  report: (progress: unknown) => void,
): Promise<unknown> {
  switch (task.kind) {
    case 'import':
      if (task.paths.length === 1 && /\.kith$/i.test(task.paths[0]))
        return { study: await (await import('../archive/read')).readArchive(workspace, task.paths[0]) };
      return (await import('./import')).importDataset(workspace, task, report);
    case 'export split': {
      const { dataset, protocol } = workspace.studies.get(task.study);
      (await import('../data/split-files')).writeSplit(workspace.datasets.load(dataset.id).data, protocol, task.folder);
      return task.folder;
    }
    case 'export recommendations': {
      const runs = new (await import('../explain/runs')).LoadedRuns(workspace, (id) => workspace.datasets.load(id));
      await runs.writeRecommendations(task.runs, task.top, task.path, report);
      return task.path;
    }
    case 'export bundle':
      await (await import('../report/bundle')).writeBundle(workspace, task);
      return task.folder;
    case 'export archive':
      await (await import('../archive/write')).writeArchive(workspace, task.study, task.path);
      return task.path;
    case 'verify':
      return (await import('../archive/verify')).verify(workspace, task, report);
    case 'train':
      await (await import('./train')).train(workspace, task, supervisor);
      return task.run;
    case 'measure':
      return (await import('./train')).measure(workspace, task, supervisor);
  }
}

export function serve(channel: Channel<FromWorker, ToWorker>): void {
  let threads = 1;
  const report = (progress: unknown): void => channel.send({ kind: 'progress', progress });
  const supervisor: Supervisor = {
    threads: () => threads,
    async report(progress) {
      report(progress);
      // Training never waits on anything, so messages arrive only here.
      await setImmediate();
    },
  };
  const run = async (task: Task): Promise<unknown> => {
    if (task.kind === 'examine') return (await import('../devices/examine')).examine(task.backend);
    const workspace = new Workspace(task.workspace);
    return perform(task, workspace, supervisor, report).finally(() => workspace.close());
  };
  let desk: Desk | undefined;
  const answer = async ({ workspace, name, args }: Question): Promise<unknown> => {
    desk ??= new (await import('../desk')).Desk(new Workspace(workspace));
    return (desk[name as keyof Desk] as (...given: unknown[]) => unknown).apply(desk, args);
  };

  // One at a time, since they share the engine.
  let turn = Promise.resolve();
  channel.onMessage((message) => {
    if ('threads' in message) threads = message.threads;
    if (message.kind === 'threads') return;
    const number = message.kind === 'question' ? message.number : undefined;
    turn = turn
      .then(() => (message.kind === 'question' ? answer(message) : run(message)))
      .then(
        (result) => channel.send({ kind: 'done', result, number }),
        (error) => channel.send({ kind: 'failed', message: messageOf(error), number }),
      );
  });
}
