import { availableParallelism } from 'node:os';
import { nativeTheme, type BrowserWindow } from 'electron';
import type { Verified } from '../../core/archive/verdict';
import type { Questions } from '../../core/desk';
import type { Service } from '../../core/service';
import { RemoteDesk } from '../../core/tasks/remote-desk';
import { startTask, type RunningTask } from '../../core/tasks/start';
import { chooseFile } from '../dialogs';
import { notify, type Handlers } from '../ipc';
import { launchUtility } from '../launcher';
import { exportHandlers } from './exports';
import { openingHandlers } from './opening';

export function handlersFor(window: BrowserWindow, service: Service): Handlers {
  const { workspace } = service;
  const desk = new RemoteDesk(launchUtility, workspace.folder);
  const asking =
    <Name extends keyof Questions>(name: Name) =>
    (...args: Parameters<Questions[Name]>): Promise<ReturnType<Questions[Name]>> =>
      desk.ask(name, ...args);
  let verifying: RunningTask<Verified[]> | undefined;

  return {
    ...openingHandlers(window, workspace),
    ...exportHandlers(window, service),
    overview: () => ({ datasets: workspace.datasets.list(), studies: service.studies(), queue: service.queue.state }),
    // The models are loaded on demand, so that the window does not wait for TensorFlow.js.
    catalogue: async (task) => (await import('../../core/studies/catalogue')).catalogue(task),
    renameDataset: (id, name) => workspace.datasets.rename(id, name),
    deleteDataset: (id) => service.deleteDataset(id),
    profile: asking('profile'),
    directory: asking('directory'),
    funnel: asking('funnel'),
    explore: asking('explore'),
    hyperedge: asking('hyperedge'),
    suggest: asking('suggest'),
    recommend: asking('recommend'),
    explain: asking('explain'),
    ranksAcross: asking('ranksAcross'),
    spellOut: asking('spellOut'),
    planStudy: asking('planStudy'),
    startStudy: async (dataset, request) => service.start(dataset, await desk.ask('planStudy', dataset, request)),
    studyOfRun: (run) => service.study(workspace.runs.studyOf(run)),
    study: (id) => service.study(id),
    compare: (ids, view) => service.compare(ids, view),
    slices: asking('slices'),
    reach: asking('reach'),
    editStudy: (id, changes) => workspace.studies.edit(id, changes),
    deleteStudy: (id) => service.deleteStudy(id),
    async recipe(id) {
      const { commandOf, requestOf, withoutDefaults } = await import('../../core/studies/recipe');
      const request = withoutDefaults(requestOf(workspace.studies.get(id)));
      return { request, command: commandOf(request) };
    },
    async openStudyFile() {
      const path = await chooseFile(window, 'Open a study file', ['yaml', 'yml']);
      return path ? (await import('../../core/studies/study-file')).readStudyFile(path).request : null;
    },
    verifyStudy(study, retrain) {
      verifying?.cancel();
      const task = {
        kind: 'verify' as const,
        workspace: workspace.folder,
        study,
        retrain,
        threads: availableParallelism(),
      };
      verifying = startTask(launchUtility, task, (fraction) => notify(window, { kind: 'verifying', fraction }));
      return verifying.result;
    },
    cancelVerifying: () => verifying?.cancel(),
    pauseQueue: (isPaused) => service.queue.pause(isPaused),
    putFirst: (id) => service.queue.putFirst(id),
    cancelStudy: (id) => service.queue.stop(id, 'cancelled'),
    resumeStudy: (id) => service.resume(id),
    surveyDevices: () => service.devices.survey(),
    setTheme: (theme) => void (nativeTheme.themeSource = theme),
  };
}
