import { basename, join } from 'node:path';
import { nativeTheme, type BrowserWindow } from 'electron';
import { InputError } from '../core/errors';
import type { Service } from '../core/service';
import type { StudyPlan, StudyRequest } from '../core/studies/types';
import { startTask, type RunningTask } from '../core/tasks/start';
import { listed } from '../core/text';
import { chooseDataset, chooseFolder, chooseImagePath } from './dialogs';
import { notify, type Handlers } from './ipc';
import { launchUtility } from './launcher';

const SAMPLE = join(import.meta.dirname, '..', '..', 'resources', 'sample');

export function handlersFor(window: BrowserWindow, service: Service): Handlers {
  const { workspace } = service;
  let opening: RunningTask | undefined;
  const open = (paths: string[]): Promise<string | null> => {
    opening?.cancel();
    notify(window, { kind: 'reading', name: listed(paths.map((path) => basename(path))) });
    opening = startTask(launchUtility, { kind: 'import', workspace: workspace.folder, paths });
    return opening.result;
  };

  // The models are loaded on demand, so that the window does not wait for TensorFlow.js.
  const plan = async (dataset: string, request: StudyRequest): Promise<StudyPlan> =>
    (await import('../core/studies/plan')).planStudy(workspace.datasets.load(dataset), request);

  return {
    overview: () => ({ datasets: workspace.datasets.list(), studies: service.studies() }),
    catalogue: async (task) => (await import('../core/studies/catalogue')).catalogue(task),
    async openDataset(source) {
      const paths = source === 'sample' ? [SAMPLE] : await chooseDataset(window, source);
      return paths.length > 0 ? open(paths) : null;
    },
    openPaths(paths) {
      if (paths.length === 0) throw new InputError('Drop a folder or files that are on this computer.');
      return open(paths);
    },
    cancelOpening: () => opening?.cancel(),
    planStudy: plan,
    startStudy: async (dataset, request) => service.start(dataset, await plan(dataset, request)),
    study: (id) => service.study(id),
    compare: (id, metric) => service.compare(id, metric),
    cancelStudy: (id) => service.queue.stop(id, 'cancelled'),
    resumeStudy: (id) => service.resume(id),
    async exportFigure(id, figure, metric, format) {
      const path = await chooseImagePath(window, `${service.study(id).dataset.name} ${figure}`, format);
      if (path) await service.exportFigure(id, figure, metric, path);
      return path ?? null;
    },
    async exportSplit(study) {
      const folder = await chooseFolder(window, 'Export the split');
      if (!folder) return null;
      return startTask(launchUtility, { kind: 'export split', workspace: workspace.folder, study, folder }).result;
    },
    setTheme: (theme) => void (nativeTheme.themeSource = theme),
  };
}
