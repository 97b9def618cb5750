// What the window and the command line can do with a workspace.
import type { Dataset } from './data/dataset';
import { InputError } from './errors';
import { parseMetric } from './evaluation/metrics';
import type { FigureName } from './figures';
import type { Workspace } from './store/workspace';
import type { Comparison } from './studies/comparison';
import { Queue, type Resources } from './studies/queue';
import { isActive, studyStatus, type LiveStudy, type StudyListing, type StudyPlan } from './studies/types';
import type { Launcher } from './tasks/protocol';

/** A reader holds a study's lock for an instant, so whoever wants to run the study waits this long. */
const LOCK_MILLISECONDS = 500;

export class Service {
  readonly queue: Queue;

  constructor(
    readonly workspace: Workspace,
    launch: Launcher,
    resources?: Resources,
  ) {
    this.queue = new Queue(workspace, launch, resources);
  }

  studies(): StudyListing[] {
    const { studies } = this.workspace;
    for (const { id, status } of studies.list()) if (isActive(status)) this.markIfAbandoned(id);
    return studies.list();
  }

  study(id: string): LiveStudy {
    let study = this.workspace.studies.get(id);
    if (isActive(studyStatus(study)) && this.markIfAbandoned(study.id)) study = this.workspace.studies.get(id);
    return { ...study, progress: this.queue.progress(study) };
  }

  /** Stores the study, and its dataset if that is new, and returns its id. */
  start(dataset: Dataset | string, plan: StudyPlan): string {
    const { workspace } = this;
    // The lock is taken before the study can be seen, or a reader could take it for abandoned.
    const { id, lock } = workspace.atomically(() => {
      if (typeof dataset !== 'string') workspace.datasets.save(dataset);
      const added = workspace.studies.add(typeof dataset === 'string' ? dataset : dataset.id, plan);
      return { id: added, lock: workspace.lockStudy(added)! };
    });
    this.queue.add(workspace.studies.get(id), lock);
    return id;
  }

  /** Trains the runs that are not done, and returns the study's id. */
  resume(study: string): string {
    const { id } = this.workspace.studies.get(study);
    const lock = this.workspace.lockStudy(id, LOCK_MILLISECONDS);
    if (!lock) throw new InputError(`Study ${id} is already running.`);
    this.workspace.runs.requeueUnfinished(id);
    this.queue.add(this.workspace.studies.get(id), lock);
    return id;
  }

  async compare(id: string, metric?: string): Promise<Comparison> {
    // Loaded on demand: the models bring TensorFlow.js with them.
    const { compare } = await import('./studies/comparison');
    const study = this.study(id);
    return compare(study, parseMetric(metric, study.protocol.task), (run) => this.workspace.runs.read(run, 'users'));
  }

  async exportFigure(id: string, name: FigureName, metric: string | undefined, path: string): Promise<void> {
    const { writeFigure } = await import('./figures/export');
    await writeFigure(name, { comparison: await this.compare(id, metric), study: this.study(id) }, path);
  }

  async close(): Promise<void> {
    // The last first, or stopping one study would start the next.
    await Promise.all(this.queue.studies.reverse().map((id) => this.queue.stop(id, 'interrupted')));
    this.workspace.close();
  }

  private markIfAbandoned(id: string): boolean {
    const lock = this.queue.studies.includes(id) ? undefined : this.workspace.lockStudy(id);
    if (lock) this.workspace.runs.stopActive(id, 'interrupted');
    lock?.release();
    return lock !== undefined;
  }
}
