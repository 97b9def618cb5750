// What the window and the command line can do with a workspace.
import { rmSync } from 'node:fs';
import { Devices } from './devices';
import { InputError } from './errors';
import type { Lock } from './store/lock';
import type { Workspace } from './store/workspace';
import type { Compared, View } from './studies/comparison';
import { Queue, type Resources } from './studies/queue';
import { isActive, studyStatus, type LiveStudy, type StudyListing, type StudyPlan } from './studies/types';
import type { Launcher } from './tasks/protocol';

/** A reader holds a study's lock for an instant, so whoever wants to run the study waits this long. */
const LOCK_MILLISECONDS = 500;

export class Service {
  readonly devices: Devices;
  readonly queue: Queue;

  constructor(
    readonly workspace: Workspace,
    launch: Launcher,
    resources?: Resources,
  ) {
    this.devices = new Devices(workspace, launch, resources?.gpus);
    this.queue = new Queue(workspace, launch, this.devices, resources);
  }

  studies(): StudyListing[] {
    const { studies } = this.workspace;
    const listing = studies.list();
    const abandoned = listing.filter(({ id, status }) => isActive(status) && this.markIfAbandoned(id));
    return abandoned.length > 0 ? studies.list() : listing;
  }

  study(id: string): LiveStudy {
    let study = this.workspace.studies.get(id);
    if (isActive(studyStatus(study)) && this.markIfAbandoned(study.id)) study = this.workspace.studies.get(id);
    return { ...study, progress: this.queue.progress(study) };
  }

  /** Stores the study and returns its id. */
  async start(dataset: string, plan: StudyPlan): Promise<string> {
    const { workspace } = this;
    for (const backend of new Set(plan.runs.map((run) => run.backend))) await this.devices.require(backend);
    // The lock is taken before the study can be seen, or a reader could take it for abandoned.
    const { id, lock } = workspace.atomically(() => {
      const added = workspace.studies.add(workspace.datasets.info(dataset).id, plan);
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

  /** One comparison for each dataset and protocol among the studies. */
  async compare(ids: string[], view: View = {}): Promise<Compared[]> {
    // Loaded on demand: the models bring TensorFlow.js with them.
    const { compareAll } = await import('./studies/comparison');
    return compareAll(
      ids.map((id) => this.study(id)),
      view,
      (run) => this.workspace.runs.read(run, 'users'),
    );
  }

  deleteStudy(study: string): void {
    const { studies } = this.workspace;
    const { id } = studies.get(study);
    this.deleteWith(
      () => [id],
      () => studies.remove(id),
    );
  }

  /** Deletes a dataset with its studies and their weights. Its own files are not touched. */
  deleteDataset(id: string): void {
    const { datasets, studies } = this.workspace;
    this.deleteWith(
      () => studies.list().flatMap((study) => (study.datasetId === id ? study.id : [])),
      () => datasets.remove(datasets.info(id).id),
    );
  }

  async close(): Promise<void> {
    // Or stopping one study would start the next.
    this.queue.pause(true);
    await Promise.allSettled(this.queue.studies.map((id) => this.queue.stop(id, 'interrupted')));
    this.workspace.close();
  }

  private deleteWith(studiesOf: () => string[], remove: () => void): void {
    const { workspace } = this;
    const locks = new Map<string, Lock>();
    try {
      workspace.atomically(() => {
        for (const study of studiesOf()) {
          const lock = workspace.lockStudy(study, LOCK_MILLISECONDS);
          if (!lock) throw new InputError(`Study ${study} is running. Cancel it first.`);
          locks.set(study, lock);
        }
        remove();
      });
    } finally {
      for (const lock of locks.values()) lock.release();
    }
    for (const study of locks.keys()) rmSync(workspace.studyFolder(study), { recursive: true, force: true });
  }

  private markIfAbandoned(id: string): boolean {
    const lock = this.queue.studies.includes(id) ? undefined : this.workspace.lockStudy(id);
    if (lock) this.workspace.runs.stopActive(id, 'interrupted');
    lock?.release();
    return lock !== undefined;
  }
}
