import { fork } from 'node:child_process';
import { Service } from '../core/service';
import { Workspace, workspaceFolder } from '../core/store/workspace';
import type { Resources } from '../core/studies/queue';
import type { Launcher } from '../core/tasks/protocol';

export interface CommonOptions extends Resources {
  workspace?: string;
  json?: boolean;
}

const launch: Launcher = () => {
  // The build puts every entry and chunk in one folder. A worker's output must not mix with the results.
  const child = fork(new URL(/* @vite-ignore */ 'cli-worker.js', import.meta.url), { stdio: ['ignore', 2, 2, 'ipc'] });
  return {
    // A send fails only if the child has gone, which its exit reports.
    send: (message) => child.send(message, () => {}),
    onMessage: (listener) => child.on('message', listener),
    onExit: (listener) => child.on('close', (code, signal) => listener(signal ?? `exit code ${code}`)),
    kill: () => child.kill('SIGKILL'),
  };
};

export async function withService(
  options: CommonOptions,
  use: (service: Service) => void | Promise<void>,
  { create = false } = {},
): Promise<void> {
  const service = new Service(new Workspace(workspaceFolder(options.workspace), { create }), launch, options);
  try {
    await use(service);
  } finally {
    await service.close();
  }
}
