import { constants } from 'node:os';
import { join } from 'node:path';
import { utilityProcess } from 'electron';
import { launcherOf } from '../core/tasks/child-launcher';
import type { Launcher } from '../core/tasks/protocol';

// Node cannot read the packaged app's archive, so these files also lie beside it.
const launchInNode = launcherOf(
  join(import.meta.dirname.replace(/app\.asar(?=[\\/])/, '$&.unpacked'), 'cli-worker.js'),
);

/** Electron gives the signal's number as the code. */
function causeOf(code: number): string {
  const signal = Object.entries(constants.signals).find(([, number]) => number === code % 128);
  return process.platform !== 'win32' && code > 1 && signal ? signal[0] : `exit code ${code}`;
}

export const launchUtility: Launcher = (purpose, node) => {
  if (node) return launchInNode(purpose, node);
  const child = utilityProcess.fork(join(import.meta.dirname, 'app-worker.js'), [], { serviceName: `Kith ${purpose}` });
  return {
    send: (message) => child.postMessage(message),
    onMessage: (listener) => child.on('message', listener),
    onExit: (listener) => child.once('exit', (code) => listener(causeOf(code))),
    // Until it has spawned, there is nothing to kill.
    kill: () => (child.pid === undefined ? child.once('spawn', () => child.kill()) : child.kill()),
  };
};
