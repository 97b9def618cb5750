import { rmSync } from 'node:fs';
import type { BrowserWindow } from 'electron';
import type { Plot } from '../../core/figures/plot';
import type { FigureFormat, Styling } from '../../core/figures/styling';
import type { TableFormat } from '../../core/report/table';
import type { Service } from '../../core/service';
import type { View } from '../../core/studies/comparison';
import { startTask, type RunningTask } from '../../core/tasks/start';
import { partialOf, writeOut } from '../../core/writing';
import { chooseFolder, chooseSavePath } from '../dialogs';
import { notify, type Handlers } from '../ipc';
import { launchUtility } from '../launcher';

type Exports = Pick<Handlers, Extract<keyof Handlers, `${'render' | 'export' | 'save'}${string}` | 'cancelExport'>>;

/** On demand, so that the window does not wait for ECharts. */
const reporting = (): Promise<typeof import('../../core/report')> => import('../../core/report');
const renderPlot = async (plot: Plot, styling: Styling, format: FigureFormat): Promise<string | Buffer> =>
  (await import('../../core/figures/write')).renderPlot(plot, styling, format);

export function exportHandlers(window: BrowserWindow, { workspace }: Service): Exports {
  const save = async (name: string, format: string, render: () => Promise<string | Buffer>): Promise<string | null> => {
    const path = await chooseSavePath(window, name, format);
    if (path) await writeOut(path, await render());
    return path ?? null;
  };
  const nameOf = (id: string, what: string): string => `${workspace.studies.get(id).dataset.name} ${id} ${what}`;
  const table = async (id: string, view: View, format: TableFormat): Promise<string | Buffer> =>
    (await reporting()).renderResults(workspace, workspace.studies.get(id), view, format);
  let exporting: RunningTask<string> | undefined;
  return {
    renderPlot,
    exportPlot: (plot, styling, format, name) => save(name, format, () => renderPlot(plot, styling, format)),
    exportScene: (scene, format, options) =>
      save(`${options.source} ${scene.title}`, format, async () =>
        (await import('../../core/explore/write')).renderScene(scene, format, options),
      ),
    async exportRecommendations(run, top) {
      const path = await chooseSavePath(window, `recommendations of run ${run}`, 'csv');
      if (!path) return null;
      const task = { kind: 'export recommendations' as const, workspace: workspace.folder, runs: [run], top, path };
      exporting = startTask(launchUtility, task, (fraction) => notify(window, { kind: 'exporting', fraction }));
      // A process that was stopped cannot tidy up.
      return exporting.result.finally(() => rmSync(partialOf(path), { force: true }));
    },
    cancelExport: () => exporting?.cancel(),
    renderTable: async (id, view, format) => String(await table(id, view, format)),
    exportTable: (id, view, format) => save(nameOf(id, 'results'), format, () => table(id, view, format)),
    exportRecipe: (id) =>
      save(nameOf(id, 'study'), 'yaml', async () => (await reporting()).recipeFile(workspace.studies.get(id))),
    saveStudyFile: (dataset, request) =>
      save('study', 'yaml', async () => (await import('../../core/studies/study-file')).studyFileOf(dataset, request)),
    async exportBundle(study, view, styling) {
      const folder = await chooseFolder(window, 'Export the bundle into an empty folder');
      if (!folder) return null;
      return startTask(launchUtility, {
        kind: 'export bundle',
        workspace: workspace.folder,
        study,
        folder,
        view,
        styling,
      }).result;
    },
    async exportArchive(study) {
      const path = await chooseSavePath(window, nameOf(study, 'study'), 'kith');
      if (!path) return null;
      return startTask(launchUtility, { kind: 'export archive', workspace: workspace.folder, study, path }).result;
    },
    async exportSplit(study) {
      const folder = await chooseFolder(window, 'Export the split');
      if (!folder) return null;
      return startTask(launchUtility, { kind: 'export split', workspace: workspace.folder, study, folder }).result;
    },
  };
}
