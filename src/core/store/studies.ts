import type { Database } from 'better-sqlite3';
import { InputError } from '../errors';
import { overallStatus, type RunStatus, type Study, type StudyListing, type StudyPlan } from '../studies/types';
import type { DatasetStore } from './datasets';
import type { RunStore } from './runs';

type StudyRow = Record<'id' | 'dataset' | 'name' | 'created' | 'protocol' | 'sizes' | 'notes', string>;
type ListingRow = Omit<StudyListing, 'status' | 'runs' | 'done'> & { statuses: string };

export class StudyStore {
  constructor(
    private readonly database: Database,
    private readonly datasets: DatasetStore,
    private readonly runs: RunStore,
  ) {}

  /** Returns its id. */
  add(dataset: string, { name, protocol, sizes, notes, runs }: StudyPlan): string {
    const insert = this.database.prepare('INSERT INTO studies VALUES (NULL, ?, ?, ?, ?, ?, ?)');
    const details = [protocol, sizes, notes].map((value) => JSON.stringify(value));
    return this.database.transaction(() => {
      const id = String(insert.run(dataset, name, new Date().toISOString(), ...details).lastInsertRowid);
      for (const run of runs) this.runs.add(id, run);
      return id;
    })();
  }

  get(id: string): Study {
    const row = this.database
      .prepare<[string], StudyRow>('SELECT *, CAST(id AS TEXT) AS id FROM studies WHERE studies.id = ?')
      .get(id);
    if (!row) throw new InputError(`There is no study "${id}" in this workspace. "kith list" shows those that it has.`);
    return {
      ...row,
      dataset: this.datasets.info(row.dataset),
      protocol: JSON.parse(row.protocol) as Study['protocol'],
      sizes: JSON.parse(row.sizes) as Study['sizes'],
      notes: JSON.parse(row.notes) as Study['notes'],
      runs: this.runs.ofStudy(row.id),
    };
  }

  /** The newest comes first. */
  list(): StudyListing[] {
    const rows = this.database.prepare<[], ListingRow>(
      `SELECT CAST(studies.id AS TEXT) AS id, studies.name, created, dataset AS datasetId, datasets.name AS datasetName,
       protocol ->> 'task' AS task, protocol ->> 'split' AS split,
       (SELECT json_group_array(status) FROM runs WHERE study = studies.id) AS statuses
       FROM studies JOIN datasets ON datasets.id = dataset ORDER BY studies.id DESC`,
    );
    return rows.all().map(({ statuses: json, ...row }) => {
      const statuses = JSON.parse(json) as RunStatus[];
      const done = statuses.filter((status) => status === 'done').length;
      return { ...row, status: overallStatus(statuses), runs: statuses.length, done };
    });
  }
}
