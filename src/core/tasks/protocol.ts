// What passes between Kith and the processes that do its long work.
import type { RunProgress } from '../studies/types';

export type Task =
  | { kind: 'import'; workspace: string; paths: string[] }
  | { kind: 'export split'; workspace: string; study: string; folder: string }
  | { kind: 'train'; workspace: string; study: string; run: string; threads: number };

export type ToWorker = Task | { kind: 'threads'; threads: number };

export type FromWorker =
  | { kind: 'progress'; progress: RunProgress }
  /** An import's result is the dataset's id. */
  | { kind: 'done'; result: string }
  | { kind: 'failed'; message: string };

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

/** Starts a process that calls `serve`: a utility process in the app, a child process on the command line. */
export type Launcher = () => WorkerProcess;
