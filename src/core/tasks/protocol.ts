// What passes between Kith and the processes that do its long work.
import type { Verified } from '../archive/verdict';
import type { Choice, Preview } from '../data/mapping';
import type { ReadingProgress } from '../data/reading';
import type { DeviceReport } from '../devices/types';
import type { BackendName } from '../engine/backend-names';
import type { Styling } from '../figures/styling';
import type { View } from '../studies/comparison';
import type { RunProgress } from '../studies/types';

/** A dataset's id, the mapping that must be settled first, or the study of an archive. */
export type Imported = { id: string } | { preview: Preview } | { study: string };

interface RunOnBackend {
  study: string;
  run: string;
  backend: BackendName;
  threads: number;
}

/** For each kind of task: what it needs beside its workspace, what it reports and what it gives. */
export interface Tasks {
  /** With `review`, it stops at the mapping. */
  import: {
    needs: { paths: string[]; choices: Choice[]; review: boolean };
    progress: ReadingProgress;
    result: Imported;
  };
  'export split': { needs: { study: string; folder: string }; progress: never; result: string };
  'export recommendations': { needs: { runs: string[]; top: number; path: string }; progress: number; result: string };
  'export bundle': {
    needs: { study: string; folder: string; view: View; styling: Styling };
    progress: never;
    result: string;
  };
  'export archive': { needs: { study: string; path: string }; progress: never; result: string };
  verify: { needs: { study: string; retrain: boolean; threads: number }; progress: number; result: Verified[] };
  train: { needs: RunOnBackend; progress: RunProgress; result: string };
  /** Gives the seconds that the run would take. */
  measure: { needs: RunOnBackend; progress: RunProgress; result: number };
  examine: { needs: { backend: BackendName }; progress: never; result: DeviceReport };
}

export type Task<Kind extends keyof Tasks = keyof Tasks> = {
  [Each in Kind]: { kind: Each; workspace: string } & Tasks[Each]['needs'];
}[Kind];

export interface Question {
  kind: 'question';
  workspace: string;
  number: number;
  name: string;
  args: unknown[];
}

export type ToWorker = Task | Question | { kind: 'threads'; threads: number };

/** The ending of a question carries its number. */
export type Ending = { number?: number } & ({ kind: 'done'; result: unknown } | { kind: 'failed'; message: string });

export type FromWorker = { kind: 'progress'; progress: unknown } | Ending;

/** One end of the line between two processes. */
export interface Channel<Sent, Received> {
  send(message: Sent): void;
  onMessage(listener: (message: Received) => void): void;
}

export interface WorkerProcess extends Channel<ToWorker, FromWorker> {
  kill(): void;
  /** Gets the exit code or the signal. */
  onExit(listener: (cause: string) => void): void;
}

/** Starts a process that calls `serve`: a utility process in the app, a child process on the command line or in another Node. */
export type Launcher = (purpose: 'worker' | 'desk', node?: string) => WorkerProcess;

/** By the user, or by the system for want of memory. */
export const wasKilled = (cause: string): boolean => cause === 'SIGKILL' || cause === 'SIGTERM';

export function describeCrash(cause: string, backend: BackendName = 'simd'): string {
  if (wasKilled(cause)) return `The process was killed (${cause}). The system does that when memory runs out.`;
  const stopped = `The process stopped unexpectedly (${cause}).`;
  if (backend === 'simd') return `${stopped} It may have run out of memory.`;
  return `${stopped} The ${backend} backend or its driver may have crashed, or run out of memory. The simd backend needs neither.`;
}
