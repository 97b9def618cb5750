import { join } from 'node:path';
import { Service } from '../core/service';
import { Workspace, workspaceFolder } from '../core/store/workspace';
import type { Resources } from '../core/studies/queue';
import { launcherOf } from '../core/tasks/child-launcher';

export interface CommonOptions extends Resources {
  workspace?: string;
  json?: boolean;
}

// The build puts every entry and chunk in one folder.
const launch = launcherOf(join(import.meta.dirname, 'cli-worker.js'));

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
