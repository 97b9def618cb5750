import { InputError } from '../errors';
import type { RunProgress } from '../studies/types';
import type { FromWorker, Launcher, Task } from './protocol';

export interface RunningTask {
  /** Settles once the process has gone. Null if it was cancelled. */
  result: Promise<string | null>;
  setThreads(threads: number): void;
  cancel(): void;
}

/** Gives a task a process of its own, so that a crash costs one task and all its memory is freed at the end. */
export function startTask(launch: Launcher, task: Task, onProgress?: (progress: RunProgress) => void): RunningTask {
  const worker = launch();
  let ending: Exclude<FromWorker, { kind: 'progress' }> | { kind: 'done'; result: null } | undefined;
  const end = (how: typeof ending): void => {
    ending ??= how;
    worker.kill();
  };
  worker.onMessage((message) => (message.kind === 'progress' ? onProgress?.(message.progress) : end(message)));
  const result = new Promise<string | null>((resolve, reject) =>
    worker.onExit((cause) => {
      if (ending?.kind === 'done') return resolve(ending.result);
      const crash = `The process stopped unexpectedly (${cause}). It may have run out of memory.`;
      reject(new InputError(ending?.message ?? crash));
    }),
  );
  worker.send(task);
  return {
    result,
    setThreads: (threads) => !ending && worker.send({ kind: 'threads', threads }),
    cancel: () => end({ kind: 'done', result: null }),
  };
}
