import { basename, join } from 'node:path';
import type { BrowserWindow } from 'electron';
import type { Choice } from '../../core/data/mapping';
import { InputError } from '../../core/errors';
import type { Workspace } from '../../core/store/workspace';
import type { Imported } from '../../core/tasks/protocol';
import { startTask, type RunningTask } from '../../core/tasks/start';
import { listed } from '../../core/text';
import { chooseDataset, chooseFile } from '../dialogs';
import { notify, type Handlers } from '../ipc';
import { launchUtility } from '../launcher';

const SAMPLE = join(import.meta.dirname, '..', '..', 'resources', 'sample');
const PROGRESS_MILLISECONDS = 100;

type Opening = Pick<Handlers, 'openDataset' | 'openPaths' | 'openMapped' | 'remapDataset' | 'cancelOpening'>;

/** The paths stay here: the page sees only the names of the files, and sends back what they hold. */
export function openingHandlers(window: BrowserWindow, workspace: Workspace): Opening {
  let running: RunningTask<Imported> | undefined;
  let lastPaths: string[] = [];
  const open = (paths: string[], choices: Choice[] = [], review = false): Promise<Imported | null> => {
    if (paths.length === 0) throw new InputError('Drop a folder or files that are on this computer.');
    running?.cancel();
    lastPaths = paths;
    notify(window, {
      kind: 'reading',
      doing: `Looking at ${listed(paths.map((path) => basename(path)))}`,
      fraction: 0,
    });
    let shown = { time: 0, doing: '' };
    running = startTask(
      launchUtility,
      { kind: 'import', workspace: workspace.folder, paths, choices, review },
      (progress) => {
        if (progress.doing === shown.doing && performance.now() < shown.time + PROGRESS_MILLISECONDS) return;
        shown = { time: performance.now(), doing: progress.doing };
        notify(window, { kind: 'reading', ...progress });
      },
    );
    return running.result;
  };

  return {
    async openDataset(source) {
      if (source === 'archive') {
        const path = await chooseFile(window, 'Import a study', ['kith']);
        return path ? open([path]) : null;
      }
      const paths = source === 'sample' ? [SAMPLE] : await chooseDataset(window, source);
      return paths.length > 0 ? open(paths) : null;
    },
    openPaths: (paths) => open(paths),
    openMapped: (choices) => open(lastPaths, choices),
    remapDataset(id) {
      const [paths, { files }] = [workspace.datasets.paths(id), workspace.datasets.info(id).summary];
      if (paths.length === 0) throw new InputError('Kith does not know where its files are. Open them again first.');
      const used = files.filter(({ holds }) => holds !== 'unused');
      return open(
        paths,
        used.map(({ name, holds, columns, header }) => ({ file: name, holds, columns, header: header !== undefined })),
        true,
      );
    },
    cancelOpening: () => running?.cancel(),
  };
}
