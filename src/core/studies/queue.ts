import { availableParallelism } from 'node:os';
import { sum } from '../arrays';
import { machineMemory } from '../engine/limits';
import { messageOf } from '../errors';
import type { Lock } from '../store/lock';
import type { Workspace } from '../store/workspace';
import type { Launcher } from '../tasks/protocol';
import { startTask, type RunningTask } from '../tasks/start';
import { studySecondsLeft } from './progress';
import { fingerprintOf, reuse } from './reuse';
import { settleSearch } from './search-choice';
import type { Run, RunProgress, Study, StudyProgress } from './types';

export interface Resources {
  /** Shared among the runs that are training. All cores by default. */
  threads?: number;
  /** Most runs at once. By default one for each thread. */
  jobs?: number;
  /** The machine's, in bytes. */
  memory?: number;
}

interface Entry {
  study: string;
  run: string;
  model: string;
  role: Run['role'];
  estimateMiB: number;
  /** Of a searched run it is known only once the search has ended. */
  fingerprint?: string;
}

export interface QueueState {
  isPaused: boolean;
  /** In the order that they will be trained. */
  studies: string[];
}

interface Job extends Entry {
  task: RunningTask;
  progress: RunProgress;
}

/** Runs that train side by side take at most this share of the memory, so that the rest stays with the user. */
const MEMORY_SHARE = 0.6;

/** Trains runs in order, each in its own process, and hands free cores to those that remain. */
export class Queue {
  private readonly threads: number;
  private readonly jobs: number;
  private readonly roomMiB: number;
  private isPaused = false;
  private waiting: Entry[] = [];
  private readonly running = new Set<Job>();
  private readonly held = new Map<string, { lock: Lock; ended: PromiseWithResolvers<void> }>();

  constructor(
    private readonly workspace: Workspace,
    private readonly launch: Launcher,
    { threads = availableParallelism(), jobs = threads, memory = machineMemory() }: Resources = {},
  ) {
    [this.threads, this.jobs, this.roomMiB] = [threads, jobs, (MEMORY_SHARE * memory) / 2 ** 20];
  }

  get studies(): string[] {
    return [...this.held.keys()];
  }

  get state(): QueueState {
    return {
      isPaused: this.isPaused,
      studies: [...new Set([...this.waiting, ...this.running].map(({ study }) => study))],
    };
  }

  /** While paused, the runs that are training finish and no other starts. */
  pause(isPaused: boolean): void {
    this.isPaused = isPaused;
    this.advance();
  }

  /** Its waiting runs go before all others. */
  putFirst(study: string): void {
    this.waiting.sort((a, b) => Number(b.study === study) - Number(a.study === study));
  }

  /** Takes on a study's queued runs, and keeps its lock until they have all ended. */
  add(study: Study, lock: Lock): void {
    const { id, runs } = study;
    this.held.set(id, { lock, ended: Promise.withResolvers() });
    for (const run of runs.filter(({ status }) => status === 'queued')) {
      const fingerprint = run.role === 'searched' ? undefined : fingerprintOf(study, run);
      const { model, role, estimateMiB } = run;
      this.waiting.push({ study: id, run: run.id, model, role, estimateMiB, fingerprint });
    }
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

  /** A run waits for its model's trials, and for an identical run that is training. */
  private mustWait(entry: Entry, busy: Entry[]): boolean {
    const isOwnTrial = ({ study, model, role }: Entry): boolean =>
      role === 'trial' && study === entry.study && model === entry.model;
    if (entry.role === 'searched' && (busy.some(isOwnTrial) || this.waiting.some(isOwnTrial))) return true;
    entry.fingerprint ??= settleSearch(this.workspace, entry.study, entry.run);
    return busy.some(({ fingerprint }) => fingerprint === entry.fingerprint);
  }

  /** Takes the next runs off the list, and returns those that have to be trained. */
  private next(): Entry[] {
    const busy: Entry[] = [...this.running];
    for (let place = 0; place < this.waiting.length && busy.length < this.jobs && !this.isPaused;) {
      const entry = this.waiting[place];
      try {
        if (this.mustWait(entry, busy)) {
          place++;
          continue;
        }
        if (!reuse(this.workspace, entry.study, { id: entry.run, role: entry.role }, entry.fingerprint!)) {
          // No smaller run overtakes it, or it might wait for ever.
          if (busy.length > 0 && sum([...busy, entry].map(({ estimateMiB }) => estimateMiB)) > this.roomMiB) break;
          busy.push(entry);
        }
      } catch (error) {
        this.workspace.runs.setStatus(entry.run, 'failed', messageOf(error));
      }
      this.waiting.splice(place, 1);
    }
    return busy.slice(this.running.size);
  }

  private advance(): void {
    const starting = this.next();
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
      task: startTask(
        this.launch,
        { kind: 'train', workspace: folder, study: entry.study, run: entry.run, threads },
        (progress) => {
          job.progress = progress;
        },
      ),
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
