import { join } from 'node:path';
import { utilityProcess } from 'electron';
import { launcherOf } from '../core/tasks/child-launcher';
import type { Launcher } from '../core/tasks/protocol';

export const launchUtility: Launcher = (purpose, node) => {
  if (node) return launcherOf(join(import.meta.dirname, 'cli-worker.js'))(purpose, node);
  const child = utilityProcess.fork(join(import.meta.dirname, 'app-worker.js'), [], { serviceName: `Kith ${purpose}` });
  return {
    send: (message) => child.postMessage(message),
    onMessage: (listener) => child.on('message', listener),
    onExit: (listener) => child.once('exit', (code) => listener(`exit code ${code}`)),
    // Until it has spawned, there is nothing to kill.
    kill: () => (child.pid === undefined ? child.once('spawn', () => child.kill()) : child.kill()),
  };
};
