import { existsSync, mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import Database from 'better-sqlite3';
import envPaths from 'env-paths';
import type { Weights } from '../engine/parameters';
import { InputError, messageOf } from '../errors';
import type { Run } from '../studies/types';
import { DatasetStore } from './datasets';
import { tryLock, type Lock } from './lock';
import { RunStore } from './runs';
import { fromSafetensors } from './safetensors';
import { migrate } from './schema';
import { StudyStore } from './studies';

const [DATABASE, STUDIES] = ['kith.sqlite', 'studies'];
/** Long enough for another process to copy a large dataset in. */
const BUSY_MILLISECONDS = 60_000;

export function workspaceFolder(chosen?: string): string {
  return resolve(chosen || process.env.KITH_WORKSPACE || envPaths('kith', { suffix: '' }).data);
}

function hasWeights(folder: string): boolean {
  const studies = join(folder, STUDIES);
  return (
    existsSync(studies) &&
    readdirSync(studies, { recursive: true, encoding: 'utf8' }).some((name) => name.endsWith('.safetensors'))
  );
}

function connect(folder: string, create: boolean): Database.Database {
  const path = join(folder, DATABASE);
  let database: Database.Database | undefined;
  try {
    // New studies would take the numbers of the old ones, and replace their weights.
    if (!statSync(path, { throwIfNoEntry: false })?.size && hasWeights(folder)) {
      throw new InputError(
        `${path} is missing or empty, but its runs' weights are there. Restore it, or use another workspace.`,
      );
    }
    if (create) mkdirSync(folder, { recursive: true });
    database = new Database(create || existsSync(path) ? path : ':memory:', { timeout: BUSY_MILLISECONDS });
    migrate(database);
    return database;
  } catch (error) {
    database?.close();
    if (error instanceof InputError) throw error;
    throw new InputError(`The workspace ${folder} cannot be opened. ${messageOf(error)}`);
  }
}

/** A folder with one SQLite file. Several processes may have it open. */
export class Workspace {
  readonly datasets: DatasetStore;
  readonly runs: RunStore;
  readonly studies: StudyStore;
  readonly cacheFolder: string;
  private readonly database: Database.Database;

  /** Without `create`, a workspace that does not exist reads as empty and stays unmade. */
  constructor(
    readonly folder: string,
    { create = true } = {},
  ) {
    this.database = connect(folder, create);
    this.datasets = new DatasetStore(this.database);
    this.runs = new RunStore(this.database);
    this.studies = new StudyStore(this.database, this.datasets, this.runs);
    this.cacheFolder = join(folder, 'cache');
  }

  studyFolder(study: string): string {
    return join(this.folder, STUDIES, study);
  }

  weightsPath(study: string, run: string): string {
    return join(this.studyFolder(study), `run-${run}.safetensors`);
  }

  readWeights(study: string, run: Pick<Run, 'id' | 'bestEpoch'>): Weights {
    if (run.bestEpoch === null) return {};
    const path = this.weightsPath(study, run.id);
    try {
      return fromSafetensors(readFileSync(path));
    } catch {
      throw new InputError(
        `The weights of run ${run.id} are missing or damaged (${path}). Its metrics stand; train it again to use it.`,
      );
    }
  }

  /** Held by the process that runs the study, so active runs without a holder were interrupted. */
  lockStudy(study: string, waitMilliseconds?: number): Lock | undefined {
    return tryLock(join(this.studyFolder(study), 'lock'), waitMilliseconds);
  }

  atomically<Result>(change: () => Result): Result {
    return this.database.transaction(change).immediate();
  }

  close(): void {
    this.database.close();
  }
}
