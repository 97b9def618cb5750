import { availableParallelism } from 'node:os';
import { sum } from '../arrays';
import type { Devices } from '../devices';
import type { BackendName } from '../engine/backend-names';
import { machineMemory } from '../engine/limits';
import { InputError, messageOf } from '../errors';
import type { Lock } from '../store/lock';
import type { Workspace } from '../store/workspace';
import type { Launcher } from '../tasks/protocol';
import { Interruption, startTask, type RunningTask } from '../tasks/start';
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
  /** The GPU backends that may work here. */
  gpus?: () => BackendName[];
}

interface Entry {
  study: Study;
  /** As stored. Its backend and, in a searched run, its settings are settled while it waits. */
  run: Run;
  isSearching: boolean;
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
  private readonly held = new Map<string, { lock: Lock; ended: PromiseWithResolvers<void>; failure?: Error }>();

  constructor(
    private readonly workspace: Workspace,
    private readonly launch: Launcher,
    private readonly devices: Devices,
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
      studies: [...new Set([...this.waiting, ...this.running].map(({ study }) => study.id))],
    };
  }

  /** While paused, the runs that are training finish and no other starts. */
  pause(isPaused: boolean): void {
    this.isPaused = isPaused;
    this.advance();
  }

  /** Its waiting runs go before all others. */
  putFirst(study: string): void {
    this.waiting.sort((a, b) => Number(b.study.id === study) - Number(a.study.id === study));
  }

  /** Takes on a study's queued runs, and keeps its lock until they have all ended. */
  add(study: Study, lock: Lock): void {
    const { id, runs } = study;
    this.held.set(id, { lock, ended: Promise.withResolvers() });
    for (const run of runs)
      if (run.status === 'queued') this.waiting.push({ study, run: { ...run }, isSearching: run.role === 'searched' });
    this.advance();
  }

  async whenEnded(study: string): Promise<void> {
    const held = this.held.get(study);
    await held?.ended.promise;
    if (held?.failure) throw held.failure;
  }

  /** Finished runs stay. Resolves once the others' processes have gone. */
  async stop(study: string, status: 'cancelled' | 'interrupted'): Promise<void> {
    const ended = this.held.get(study)?.ended.promise;
    if (!ended) return;
    this.waiting = this.waiting.filter((entry) => entry.study.id !== study);
    for (const job of this.running) if (job.study.id === study) job.task.cancel();
    try {
      this.workspace.runs.stopActive(study, status);
    } finally {
      this.advance();
      await ended;
    }
  }

  progress({ id, runs }: Study): StudyProgress | null {
    if (!this.held.has(id)) return null;
    const own = [...this.running].filter(({ study }) => study.id === id);
    const running = Object.fromEntries(own.map(({ run, progress }) => [run.id, progress]));
    return { runs: running, secondsLeft: studySecondsLeft(runs, running, this.jobs) };
  }

  /** False while only a measurement can tell. */
  private hasBackend({ study, run, isSearching }: Entry): boolean {
    if (run.backend !== 'auto' || isSearching) return true;
    const choice = this.devices.known(study, run, this.threads);
    if (choice) this.workspace.runs.setBackend(run.id, choice);
    run.backend = choice?.backend ?? 'auto';
    return choice !== undefined;
  }

  /** A run waits for its model's trials, for an identical run that is training, and for the GPU. */
  private mustWait(entry: Entry, busy: Entry[]): boolean {
    const { study, run } = entry;
    const isOwnTrial = (other: Entry): boolean =>
      other.run.role === 'trial' && other.study.id === study.id && other.run.model === run.model;
    if (entry.isSearching && (busy.some(isOwnTrial) || this.waiting.some(isOwnTrial))) return true;
    if (entry.isSearching) [run.settings, entry.isSearching] = [settleSearch(this.workspace, study.id, run.id), false];
    if (!this.hasBackend(entry)) return true;
    if (run.backend !== 'simd' && busy.some((other) => other.run.backend !== 'simd')) return true;
    return busy.some((other) => fingerprintOf(other.study, other.run) === fingerprintOf(study, run));
  }

  /** Takes the next runs off the list, and returns those that have to be trained. */
  private toTrain(): Entry[] {
    const busy: Entry[] = [...this.running];
    for (let place = 0; place < this.waiting.length && busy.length < this.jobs;) {
      const entry = this.waiting[place];
      const { study, run } = entry;
      try {
        if (this.mustWait(entry, busy)) {
          place++;
          continue;
        }
        if (!reuse(this.workspace, study.id, run, fingerprintOf(study, run))) {
          // No smaller run overtakes it, or it might wait for ever.
          if (busy.length > 0 && sum([...busy, entry].map((each) => each.run.estimateMiB)) > this.roomMiB) break;
          this.workspace.runs.setStatus(run.id, 'running');
          busy.push(entry);
        }
      } catch (error) {
        this.fail(entry, error);
      }
      this.waiting.splice(place, 1);
    }
    return busy.slice(this.running.size);
  }

  /** Measurements come first and alone, since they need a quiet machine. */
  private next(): Entry[] {
    if (this.isPaused || [...this.running].some(({ run }) => run.backend === 'auto')) return [];
    const open = this.waiting.filter(({ run }) => run.backend === 'auto');
    const areSettled =
      open.length === 0 || this.workspace.atomically(() => open.every((entry) => this.hasBackend(entry)));
    const starting = areSettled ? this.toTrain() : [];
    if (starting.length + this.running.size > 0) return starting;
    const place = this.waiting.findIndex((entry) => !this.hasBackend(entry));
    if (place >= 0) this.workspace.runs.setStatus(this.waiting[place].run.id, 'running');
    return place < 0 ? [] : this.waiting.splice(place, 1);
  }

  /** If the workspace cannot even store that, the run will be found interrupted, and `whenEnded` tells why. */
  private fail({ study, run }: Entry, error: unknown): void {
    try {
      this.workspace.runs.setStatus(run.id, error instanceof Interruption ? 'interrupted' : 'failed', messageOf(error));
    } catch (unstored) {
      this.held.get(study.id)!.failure ??= new InputError(messageOf(unstored));
    }
  }

  private advance(): void {
    let starting: Entry[] = [];
    try {
      starting = this.next();
    } catch (error) {
      for (const entry of this.waiting.splice(0)) this.fail(entry, error);
    }
    const count = this.running.size + starting.length;
    const share = (place: number): number => Math.max(1, Math.floor((this.threads + place) / count));
    [...this.running].forEach(({ task }, place) => task.setThreads(share(place)));
    for (const entry of starting) this.start(entry, share(this.running.size));

    for (const [id, { lock, ended }] of this.held) {
      if ([...this.waiting, ...this.running].some(({ study }) => study.id === id)) continue;
      this.held.delete(id);
      lock.release();
      ended.resolve();
    }
  }

  private start(entry: Entry, threads: number): void {
    const { runs, folder: workspace } = this.workspace;
    const [{ study, run }, { backend }] = [entry, entry.run];
    const job: Job = {
      ...entry,
      progress: {
        phase: backend === 'auto' ? 'measuring backends' : 'preparing',
        epoch: 0,
        secondsSpent: 0,
        secondsLeft: null,
      },
      task:
        backend === 'auto'
          ? this.devices.measure(study, run, this.threads)
          : startTask(
              this.launch,
              { kind: 'train', workspace, study: study.id, run: run.id, backend, threads },
              (progress) => {
                job.progress = progress;
              },
            ),
    };
    this.running.add(job);
    void job.task.result
      .then(() => {
        // A run that was stopped meanwhile keeps that status.
        if (backend === 'auto' && runs.setStatus(run.id, 'queued')) this.waiting.unshift(entry);
      })
      .catch((error) => this.fail(entry, error))
      .finally(() => {
        this.running.delete(job);
        this.advance();
      });
  }
}
