import { nodeFor } from '../devices/adapters';
import type { BackendName } from '../engine/backend-names';
import { InputError } from '../errors';
import { describeCrash, wasKilled, type Ending, type Launcher, type Task, type Tasks } from './protocol';

/** Nothing is known to be wrong with the task. */
export class Interruption extends InputError {}

export interface RunningTask<Result = unknown> {
  /** Settles once the process has gone. Null if it was cancelled. */
  result: Promise<Result | null>;
  setThreads(threads: number): void;
  cancel(): void;
}

/** Gives a task a process of its own, so that a crash costs one task and all its memory is freed at the end. */
export function startTask<Kind extends keyof Tasks>(
  launch: Launcher,
  task: Task<Kind> & { kind: Kind },
  onProgress?: (progress: Tasks[Kind]['progress']) => void,
): RunningTask<Tasks[Kind]['result']> {
  const { backend } = task as { backend?: BackendName };
  const worker = launch('worker', backend && nodeFor(backend));
  let ending: Ending | undefined;
  const end = (how: Ending): void => {
    ending ??= how;
    worker.kill();
  };
  worker.onMessage((message) =>
    message.kind === 'progress' ? onProgress?.(message.progress as Tasks[Kind]['progress']) : end(message),
  );
  const result = new Promise<Tasks[Kind]['result'] | null>((resolve, reject) =>
    worker.onExit((cause) => {
      if (ending?.kind === 'done') resolve(ending.result as Tasks[Kind]['result']);
      else if (ending) reject(new InputError(ending.message));
      else reject(new (wasKilled(cause) ? Interruption : InputError)(describeCrash(cause, backend)));
    }),
  );
  worker.send(task as Task);
  return {
    result,
    setThreads: (threads) => !ending && worker.send({ kind: 'threads', threads }),
    cancel: () => end({ kind: 'done', result: null }),
  };
}
