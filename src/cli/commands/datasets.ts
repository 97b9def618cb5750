import type { DatasetInfo } from '../../core/data/dataset';
import { InputError } from '../../core/errors';
import type { Service } from '../../core/service';
import { counted, formatCount, listed } from '../../core/text';
import { print, table } from '../output';
import { withService, type CommonOptions } from '../session';

/** By its hash, or by its name if no other has it. */
function findDataset({ workspace }: Service, wanted: string): DatasetInfo {
  const named = workspace.datasets.list().filter(({ name }) => name === wanted);
  if (named.length > 1)
    throw new InputError(
      `Several datasets are named "${wanted}". Use ${listed(
        named.map(({ id }) => id),
        'or',
      )}.`,
    );
  return named[0] ?? workspace.datasets.info(wanted);
}

export function list(options: CommonOptions): Promise<void> {
  return withService(options, (service) => {
    const studies = Map.groupBy(service.studies(), ({ datasetId }) => datasetId);
    const datasets = service.workspace.datasets.list().map(({ summary, ...info }) => ({
      ...info,
      ...summary,
      studies: studies.get(info.id)?.map(({ id }) => id) ?? [],
    }));
    const rows = datasets.map(({ id, name, users, items, interactions, links, studies: own }) => [
      id,
      name,
      ...[users, items, interactions, links, own.length].map(formatCount),
    ]);
    print(options, { datasets }, [
      rows.length > 0
        ? table(['dataset', 'name', 'users', 'items', 'interactions', 'links', 'studies'], rows, [2, 3, 4, 5, 6])
        : `There are no datasets in ${service.workspace.folder}.`,
    ]);
  });
}

export function rename(dataset: string, name: string, options: CommonOptions): Promise<void> {
  return withService(options, (service) => {
    const { id } = findDataset(service, dataset);
    service.workspace.datasets.rename(id, name);
    print(options, { id, name: name.trim() }, [`Dataset ${id} is now "${name.trim()}".`]);
  });
}

export function remove(dataset: string, options: CommonOptions & { yes?: boolean }): Promise<void> {
  return withService(options, (service) => {
    const { id, name } = findDataset(service, dataset);
    const studies = service.studies().filter(({ datasetId }) => datasetId === id);
    const named = listed(studies.map((study) => `study ${study.id} (${study.name}, ${counted(study.runs, 'run')})`));
    const what = `"${name}"${studies.length > 0 ? ` with ${named}` : ''}`;
    if (!options.yes) throw new InputError(`This would delete ${what}. Add --yes to do so.`);
    service.deleteDataset(id);
    print(options, { id, studies: studies.map((study) => study.id) }, [`Deleted ${what}.`]);
  });
}
