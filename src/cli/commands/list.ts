import { print, table } from '../output';
import { withService, type CommonOptions } from '../session';

export function list(options: CommonOptions): Promise<void> {
  return withService(options, (service) => {
    const studies = service.studies();
    const rows = studies.map(({ id, name, datasetName, task, split, status, runs, done, created }) => [
      id,
      name,
      datasetName,
      task,
      split,
      `${done}/${runs}`,
      status,
      new Date(created).toLocaleString('sv-SE', { dateStyle: 'short', timeStyle: 'short' }),
    ]);
    print(options, { studies }, [
      studies.length > 0
        ? table(['study', 'name', 'dataset', 'task', 'split', 'runs', 'status', 'started'], rows)
        : `There are no studies in ${service.workspace.folder}. Start one with "kith run".`,
    ]);
  });
}
