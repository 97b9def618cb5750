import { join } from 'node:path';
import { launcherOf } from '../src/core/tasks/child-launcher';
import { RemoteDesk } from '../src/core/tasks/remote-desk';
import { CLI, type KithStudy } from './programs';

export async function withDesk<Result>(
  { workspace }: KithStudy,
  use: (desk: RemoteDesk) => Promise<Result>,
): Promise<Result> {
  const desk = new RemoteDesk(launcherOf(join(CLI, '..', 'cli-worker.js')), workspace);
  return use(desk).finally(() => desk.close());
}

/** The one who trusts the most others. */
export async function busiestUser(study: KithStudy): Promise<string> {
  const query = { of: 'users', search: '', sort: 'outgoing', isDescending: true, from: 0, count: 1 } as const;
  return withDesk(study, async (desk) => (await desk.ask('directory', study.result.dataset, query)).rows[0].id);
}
