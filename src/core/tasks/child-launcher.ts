import { spawn } from 'node:child_process';
import type { Launcher } from './protocol';

export function launcherOf(worker: string): Launcher {
  return (_purpose, node) => {
    const child = spawn(node ?? process.execPath, [worker], {
      // A worker's output must not mix with the results.
      stdio: ['ignore', 2, 2, 'ipc'],
      // Another Node may not read this one's binary format.
      serialization: node ? 'json' : 'advanced',
      windowsHide: true,
    });
    // If it cannot start, it closes too.
    child.on('error', () => {});
    return {
      // A send fails only if the child has gone, which its exit reports.
      send: (message) => child.connected && child.send(message, () => {}),
      onMessage: (listener) => child.on('message', listener),
      onExit: (listener) => child.on('close', (code, signal) => listener(signal ?? `exit code ${code}`)),
      kill: () => child.kill('SIGKILL'),
    };
  };
}
