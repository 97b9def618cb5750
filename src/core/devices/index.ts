// Knows which backends work on this machine, and which is fastest for a run.
import { existsSync, mkdirSync, readFileSync, statSync } from 'node:fs';
import { hostname, release } from 'node:os';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { protocolKey } from '../data/protocol';
import { BACKEND_NAMES, type BackendName } from '../engine/backend-names';
import { InputError, messageOf } from '../errors';
import type { Workspace } from '../store/workspace';
import type { Run, Study } from '../studies/types';
import type { Launcher, Task, Tasks } from '../tasks/protocol';
import { startTask, type RunningTask } from '../tasks/start';
import { formatSeconds, listed } from '../text';
import { VERSION } from '../version';
import { DEVICE_VARIABLES, possibleGpus } from './adapters';
import { cudaPaths } from './cuda-paths';
import { NO_GPU, unavailable, type DeviceReport, type DeviceReports } from './types';

export interface Choice {
  backend: BackendName;
  /** Why, in words. */
  reason: string;
}

interface Findings {
  machine: string;
  reports: DeviceReports;
  choices: Record<string, Choice>;
}

/** A shorter run could not win back the time that it takes to measure and start a GPU. */
const LEAST_SECONDS = 20;
/** The CPU repeats its numbers exactly and trains runs side by side, so a GPU has to be clearly faster. */
const LEAST_GAIN = 1.25;
const EXAMINE_MILLISECONDS = 120_000;

/** Changes when earlier findings may no longer hold. */
function machineOf(): string {
  const variables = ['CUDA_VISIBLE_DEVICES', 'KITH_NODE', ...DEVICE_VARIABLES].map((name) => process.env[name]);
  const setUp = statSync(cudaPaths().binding, { throwIfNoEntry: false })?.mtimeMs;
  return JSON.stringify([VERSION, hostname(), release(), possibleGpus(), setUp, variables]);
}

/** Other settings change a run's time too little to measure again, and all seeds share a backend. */
const keyOf = ({ dataset, protocol }: Study, { model, settings }: Run, threads: number): string =>
  JSON.stringify([dataset.id, protocolKey(protocol), model, settings.dim, settings.batch, threads]);

export class Devices {
  private readonly path: string;
  private cached?: Findings;

  constructor(
    private readonly workspace: Workspace,
    private readonly launch: Launcher,
    private readonly gpus: () => BackendName[] = possibleGpus,
  ) {
    this.path = join(workspace.cacheFolder, 'devices.json');
  }

  /** Examines every backend afresh, and forgets what was measured. */
  async survey(): Promise<DeviceReports> {
    const reports: DeviceReports = {};
    for (const name of BACKEND_NAMES)
      if (name !== 'tensorflow-cpu' || existsSync(cudaPaths().binding)) reports[name] = await this.examine(name);
    this.keep({ machine: machineOf(), reports, choices: {} });
    return reports;
  }

  /** Refuses a backend that was asked for by name and cannot run. */
  async require(name: BackendName | 'auto'): Promise<void> {
    if (name === 'auto' || name === 'simd' || this.findings.reports[name]?.available) return;
    const { available, reason } = await this.learn(name);
    if (!available)
      throw new InputError(`The ${name} backend is not available. ${reason} "kith doctor" says how to fix it.`);
  }

  /** What `auto` takes, if that needs no measurement. */
  known(study: Study, run: Run, threads: number): Choice | undefined {
    const gpus = this.gpus();
    if (gpus.length === 0) return { backend: 'simd', reason: NO_GPU };
    const { reports, choices } = this.findings;
    const isUseless = (name: BackendName): boolean =>
      reports[name] !== undefined && !(reports[name].available && reports[name].device!.isGpu);
    if (gpus.every(isUseless)) return { backend: 'simd', reason: 'no GPU is ready, see "kith doctor"' };
    return choices[keyOf(study, run, threads)];
  }

  /** Times a little of the run on each backend, after which `known` has the answer. */
  measure(study: Study, run: Run, threads: number): RunningTask {
    const stop = new AbortController();
    const result = this.choose(study, run, threads, stop.signal).then(
      (choice) =>
        this.keep({ ...this.findings, choices: { ...this.findings.choices, [keyOf(study, run, threads)]: choice } }),
      (error) => {
        if (!stop.signal.aborted) throw error;
      },
    );
    return { result, setThreads: () => {}, cancel: () => stop.abort() };
  }

  private async choose(study: Study, run: Run, threads: number, signal: AbortSignal): Promise<Choice> {
    for (const name of this.gpus()) if (!this.findings.reports[name]) await this.learn(name, signal);
    const early = this.known(study, run, threads);
    if (early) return early;

    const job = { kind: 'measure', workspace: this.workspace.folder, study: study.id, run: run.id, threads } as const;
    const seconds = await this.perform({ ...job, backend: 'simd' }, signal);
    const words = [`${formatSeconds(seconds)} on simd`];
    let best = { backend: 'simd' as BackendName, seconds: seconds / LEAST_GAIN };
    for (const backend of seconds < LEAST_SECONDS ? [] : this.gpus()) {
      const { available, device } = this.findings.reports[backend]!;
      const own = available && device!.isGpu && (await this.perform({ ...job, backend }, signal).catch(() => NaN));
      signal.throwIfAborted();
      if (own !== false && own < best.seconds) best = { backend, seconds: own };
      words.push(
        own === false
          ? `${backend} not ready`
          : `${Number.isNaN(own) ? 'a failure' : formatSeconds(own)} on ${backend}`,
      );
    }
    return {
      backend: best.backend,
      reason: `estimated ${listed(words)}${seconds < LEAST_SECONDS ? ', too short for a GPU' : ''}`,
    };
  }

  private async perform<Kind extends 'examine' | 'measure'>(
    task: Task<Kind> & { kind: Kind },
    signal: AbortSignal,
  ): Promise<Tasks[Kind]['result']> {
    signal.throwIfAborted();
    const running = startTask(this.launch, task);
    signal.addEventListener('abort', () => running.cancel());
    const result = await running.result;
    signal.throwIfAborted();
    return result!;
  }

  private examine(backend: BackendName, ...signals: AbortSignal[]): Promise<DeviceReport> {
    const signal = AbortSignal.any([...signals, AbortSignal.timeout(EXAMINE_MILLISECONDS)]);
    return this.perform({ kind: 'examine', workspace: this.workspace.folder, backend }, signal).catch((error) => {
      for (const own of signals) own.throwIfAborted();
      return unavailable([
        signal.aborted ? 'Its driver does not answer.' : messageOf(error),
        'Update the graphics driver.',
      ]);
    });
  }

  private async learn(name: BackendName, ...signals: AbortSignal[]): Promise<DeviceReport> {
    const report = await this.examine(name, ...signals);
    this.keep({ ...this.findings, reports: { ...this.findings.reports, [name]: report } });
    return report;
  }

  private get findings(): Findings {
    const machine = machineOf();
    if (this.cached?.machine === machine) return this.cached;
    const stored = existsSync(this.path) ? (JSON.parse(readFileSync(this.path, 'utf8')) as Findings) : undefined;
    return (this.cached = stored?.machine === machine ? stored : { machine, reports: {}, choices: {} });
  }

  private keep(findings: Findings): void {
    this.cached = findings;
    // Asking about devices makes no workspace.
    if (!existsSync(this.workspace.folder)) return;
    mkdirSync(this.workspace.cacheFolder, { recursive: true });
    writeFileAtomic.sync(this.path, JSON.stringify(findings));
  }
}
