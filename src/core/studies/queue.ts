import { availableParallelism, totalmem } from 'node:os';
import { messageOf } from '../errors';
import type { Lock } from '../store/lock';
import type { Workspace } from '../store/workspace';
import type { Launcher } from '../tasks/protocol';
import { startTask, type RunningTask } from '../tasks/start';
import { studySecondsLeft } from './progress';
import type { RunProgress, Study, StudyProgress } from './types';

export interface Resources {
  /** Shared among the runs that are training. All cores by default. */
  threads?: number;
  /** Runs at once. By default one for each thread, as far as memory allows. */
  jobs?: number;
}

interface Entry {
  study: string;
  run: string;
}

interface Job extends Entry {
  task: RunningTask;
  progress: RunProgress;
}

/** Twice what a run is meant to need, so that half the memory stays with the user. */
const BYTES_PER_JOB = 2 * 2 ** 30;

/** Trains runs in order, each in its own process, and hands free cores to those that remain. */
export class Queue {
  private readonly threads: number;
  private readonly jobs: number;
  private waiting: Entry[] = [];
  private readonly running = new Set<Job>();
  private readonly held = new Map<string, { lock: Lock; ended: PromiseWithResolvers<void> }>();

  constructor(
    private readonly workspace: Workspace,
    private readonly launch: Launcher,
    { threads = availableParallelism(), jobs }: Resources = {},
  ) {
    const memory = Math.min(totalmem(), process.constrainedMemory() || Infinity);
    this.threads = threads;
    this.jobs = jobs ?? Math.max(1, Math.min(threads, Math.round(memory / BYTES_PER_JOB)));
  }

  get studies(): string[] {
    return [...this.held.keys()];
  }

  /** Takes on a study's queued runs, and keeps its lock until they have all ended. */
  add({ id, runs }: Study, lock: Lock): void {
    this.held.set(id, { lock, ended: Promise.withResolvers() });
    this.waiting.push(...runs.filter(({ status }) => status === 'queued').map((run) => ({ study: id, run: run.id })));
    this.advance();
  }

  async whenEnded(study: string): Promise<void> {
    await this.held.get(study)?.ended.promise;
  }

  /** Finished runs stay. Resolves once the others' processes have gone. */
  stop(study: string, status: 'cancelled' | 'interrupted'): Promise<void> {
    const ended = this.whenEnded(study);
    if (!this.held.has(study)) return ended;
    this.workspace.runs.stopActive(study, status);
    this.waiting = this.waiting.filter((entry) => entry.study !== study);
    for (const job of this.running) if (job.study === study) job.task.cancel();
    this.advance();
    return ended;
  }

  progress({ id, runs }: Study): StudyProgress | null {
    if (!this.held.has(id)) return null;
    const own = [...this.running].filter(({ study }) => study === id);
    const running = Object.fromEntries(own.map(({ run, progress }) => [run, progress]));
    return { runs: running, secondsLeft: studySecondsLeft(runs, running, this.jobs) };
  }

  private advance(): void {
    const starting = this.waiting.splice(0, this.jobs - this.running.size);
    const count = this.running.size + starting.length;
    const share = (place: number): number => Math.max(1, Math.floor((this.threads + place) / count));
    [...this.running].forEach(({ task }, place) => task.setThreads(share(place)));
    for (const entry of starting) this.start(entry, share(this.running.size));

    for (const [id, { lock, ended }] of this.held) {
      if ([...this.waiting, ...this.running].some(({ study }) => study === id)) continue;
      this.held.delete(id);
      lock.release();
      ended.resolve();
    }
  }

  private start(entry: Entry, threads: number): void {
    const { runs, folder } = this.workspace;
    runs.setStatus(entry.run, 'running');
    const job: Job = {
      ...entry,
      progress: { phase: 'preparing', epoch: 0, secondsSpent: 0, secondsLeft: null },
      task: startTask(this.launch, { kind: 'train', workspace: folder, ...entry, threads }, (progress) => {
        job.progress = progress;
      }),
    };
    this.running.add(job);
    void job.task.result
      .catch((error) => runs.setStatus(entry.run, 'failed', messageOf(error)))
      .finally(() => {
        this.running.delete(job);
        this.advance();
      });
  }
}
