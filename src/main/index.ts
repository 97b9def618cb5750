import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { app, dialog } from 'electron';
import { messageOf } from '../core/errors';
import { Service } from '../core/service';
import { Workspace, workspaceFolder } from '../core/store/workspace';
import { VERSION } from '../core/version';
import { handlersFor } from './handlers';
import { answerCalls } from './ipc';
import { launchUtility } from './launcher';
import { installMenu } from './menu';
import { confinePages, servePage } from './page';
import { guardQuitting } from './quitting';
import { migrateSettings } from './settings-migration';
import { createWindow } from './window';

async function start(): Promise<void> {
  // Not strict, since Chromium's own flags arrive here too.
  const { workspace } = parseArgs({
    options: { workspace: { type: 'string' } },
    strict: false,
    args: process.argv,
  }).values;
  const folder = workspaceFolder(typeof workspace === 'string' ? workspace : undefined);
  const service = new Service(new Workspace(folder), launchUtility);
  servePage();
  await migrateSettings();
  const window = createWindow();
  answerCalls(window, handlersFor(window, service));
  installMenu(window, folder);
  app.setAboutPanelOptions({ applicationName: 'Kith', applicationVersion: VERSION });
  guardQuitting(window, service);
}

// The packaged app brings the Node that WebGPU needs.
if (app.isPackaged)
  process.env.KITH_NODE ??= join(
    process.resourcesPath,
    'node',
    'bin',
    process.platform === 'win32' ? 'node.exe' : 'node',
  );
confinePages();
app
  .whenReady()
  .then(start)
  .catch((error) => {
    dialog.showErrorBox('Kith cannot start', messageOf(error));
    app.exit(1);
  });
