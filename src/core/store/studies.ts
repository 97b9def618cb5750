import type { Database } from 'better-sqlite3';
import { InputError } from '../errors';
import { overallStatus, type RunStatus, type Study, type StudyListing, type StudyPlan } from '../studies/types';
import { counted, requireName } from '../text';
import type { DatasetStore } from './datasets';
import type { RunStore } from './runs';

type StudyRow = Record<
  'id' | 'dataset' | 'name' | 'created' | 'protocol' | 'sizes' | 'notes' | 'annotation' | 'preset',
  string
>;
type ListingRow = Omit<StudyListing, 'status' | 'runs' | 'done' | 'models'> & Record<'statuses' | 'models', string>;

const LONGEST_ANNOTATION = 10_000;

export class StudyStore {
  constructor(
    private readonly database: Database,
    private readonly datasets: DatasetStore,
    private readonly runs: RunStore,
  ) {}

  /** Returns its id. */
  add(
    dataset: string,
    { name, preset, protocol, sizes, notes, runs }: StudyPlan,
    { created = new Date().toISOString(), annotation = '' } = {},
  ): string {
    const insert = this.database.prepare(
      'INSERT INTO studies (dataset, name, preset, created, annotation, protocol, sizes, notes) VALUES (?, ?, ?, ?, ?, ?, ?, ?)',
    );
    const details = [protocol, sizes, notes].map((value) => JSON.stringify(value));
    return this.database.transaction(() => {
      const id = String(insert.run(dataset, name, preset, created, annotation, ...details).lastInsertRowid);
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

  edit(id: string, changes: { name?: string; annotation?: string }): void {
    const study = this.get(id);
    const { name = study.name, annotation = study.annotation } = changes;
    if (annotation.length > LONGEST_ANNOTATION) {
      throw new InputError(`A note has at most ${counted(LONGEST_ANNOTATION, 'character')}.`);
    }
    this.database
      .prepare('UPDATE studies SET name = ?, annotation = ? WHERE id = ?')
      .run(requireName(name), annotation.trim(), id);
  }

  remove(id: string): void {
    this.database.prepare('DELETE FROM studies WHERE id = ?').run(id);
  }

  /** The newest comes first. */
  list(): StudyListing[] {
    const rows = this.database.prepare<[], ListingRow>(
      `SELECT CAST(studies.id AS TEXT) AS id, studies.name, created, annotation, dataset AS datasetId, datasets.name AS datasetName,
       protocol ->> 'task' AS task, protocol ->> 'split' AS split,
       (SELECT json_group_array(DISTINCT model) FROM runs WHERE study = studies.id AND requested) AS models,
       (SELECT json_group_array(status) FROM runs WHERE study = studies.id) AS statuses
       FROM studies JOIN datasets ON datasets.id = dataset ORDER BY studies.id DESC`,
    );
    return rows.all().map(({ statuses: json, ...row }) => {
      const statuses = JSON.parse(json) as RunStatus[];
      const done = statuses.filter((status) => status === 'done').length;
      return {
        ...row,
        models: JSON.parse(row.models) as string[],
        status: overallStatus(statuses),
        runs: statuses.length,
        done,
      };
    });
  }
}
