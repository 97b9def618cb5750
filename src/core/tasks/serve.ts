// The worker's side. Each task loads only the code that it needs.
import { setImmediate } from 'node:timers/promises';
import { messageOf } from '../errors';
import { Workspace } from '../store/workspace';
import type { Channel, FromWorker, Task, ToWorker } from './protocol';
import type { Supervisor } from './train';

async function perform(task: Task, workspace: Workspace, supervisor: Supervisor): Promise<string> {
  switch (task.kind) {
    case 'import': {
      const dataset = (await import('../data/reading')).readDataset(task.paths);
      workspace.datasets.save(dataset);
      return dataset.id;
    }
    case 'export split': {
      const { dataset, protocol } = workspace.studies.get(task.study);
      (await import('../data/split-files')).writeSplit(workspace.datasets.load(dataset.id).data, protocol, task.folder);
      return task.folder;
    }
    case 'train':
      await (await import('./train')).train(workspace, task.study, task.run, supervisor);
      return task.run;
  }
}

export function serve(channel: Channel<FromWorker, ToWorker>): void {
  let threads = 1;
  const supervisor: Supervisor = {
    threads: () => threads,
    async report(progress) {
      channel.send({ kind: 'progress', progress });
      // Training never waits on anything, so messages arrive only here.
      await setImmediate();
    },
  };
  const run = async (task: Task): Promise<string> => {
    const workspace = new Workspace(task.workspace);
    return perform(task, workspace, supervisor).finally(() => workspace.close());
  };

  channel.onMessage((message) => {
    if ('threads' in message) threads = message.threads;
    if (message.kind === 'threads') return;
    run(message).then(
      (result) => channel.send({ kind: 'done', result }),
      (error) => channel.send({ kind: 'failed', message: messageOf(error) }),
    );
  });
}
