import type { Database } from 'better-sqlite3';
import type { Choice } from '../devices';
import { InputError } from '../errors';
import type { Epoch, Run, RunOutcome, RunRecipe, RunStatus } from '../studies/types';
import { VERSION } from '../version';
import { fromFields, toFields, type Field } from './fields';

type RunRow = Omit<Run, 'settings' | 'requested' | 'isReused' | 'metrics' | 'seconds' | 'epochs'> & {
  settings: string;
  requested: number;
  isReused: number;
  metrics: string;
  seconds: string | null;
};

export interface Twin extends Pick<Run, 'id' | 'role' | 'bestEpoch'> {
  study: string;
}

const ACTIVE = `status IN ('queued', 'running')`;

/** A run that has ended keeps its first ending, so a cancel and a finish that cross cannot undo each other. */
export class RunStore {
  constructor(private readonly database: Database) {}

  /** Returns its id. */
  add(study: string, recipe: RunRecipe): string {
    const insert = this.database.prepare(
      `INSERT INTO runs (study, model, settings, seed, fold, backend, links, role, requested, estimate_mib, status, version)
       VALUES (@study, @model, @settings, @seed, @fold, @backend, @links, @role, @requested, @estimateMiB, 'queued', @version)`,
    );
    const [settings, requested] = [JSON.stringify(recipe.settings), Number(recipe.requested)];
    return String(insert.run({ ...recipe, study, settings, requested, version: VERSION }).lastInsertRowid);
  }

  /** Adds a run from elsewhere. It gets no fingerprint, so no run here is ever copied from it. */
  addEnded(study: string, run: Omit<Run, 'id'>, results: Pick<RunOutcome, 'users' | 'structures'>): string {
    const id = this.add(study, run);
    for (const epoch of run.epochs) this.addEpoch(id, epoch);
    if (run.status === 'done') this.finish(id, { ...(run as unknown as RunOutcome), ...results }, run.peakMiB);
    this.database
      .prepare(
        `UPDATE runs SET status = @status, error = @error, version = @version, device = @device, choice = @choice,
         is_reused = @isReused WHERE id = @id`,
      )
      .run({ ...run, isReused: Number(run.isReused), id });
    return id;
  }

  ofStudy(study: string): Run[] {
    const epochs = this.database.prepare<[string], Epoch>(
      'SELECT epoch, loss, validation, seconds FROM epochs WHERE run = ? ORDER BY epoch',
    );
    const rows = this.database.prepare<[string], RunRow>(
      `SELECT CAST(id AS TEXT) AS id, model, settings, seed, fold, backend, device, choice, requested, status, version, error,
       links, role, validation, is_reused AS isReused, estimate_mib AS estimateMiB,
       best_epoch AS bestEpoch, metrics, seconds, peak_mib AS peakMiB FROM runs WHERE study = ? ORDER BY runs.id`,
    );
    return rows.all(study).map((row) => ({
      ...row,
      settings: JSON.parse(row.settings) as Run['settings'],
      requested: row.requested === 1,
      isReused: row.isReused === 1,
      metrics: JSON.parse(row.metrics) as Run['metrics'],
      seconds: JSON.parse(row.seconds ?? 'null') as Run['seconds'],
      epochs: epochs.all(row.id),
    }));
  }

  studyOf(run: string): string {
    const study = this.database
      .prepare<[string], string>('SELECT CAST(study AS TEXT) FROM runs WHERE id = ?')
      .pluck()
      .get(run);
    if (!study)
      throw new InputError(`There is no run "${run}" in this workspace. "kith compare STUDY" shows a study's runs.`);
    return study;
  }

  /** False if the run had ended. */
  setStatus(run: string, status: RunStatus, error: string | null = null): boolean {
    const update = this.database.prepare(`UPDATE runs SET status = ?, error = ? WHERE id = ? AND ${ACTIVE}`);
    return update.run(status, error, run).changes > 0;
  }

  /** What `auto` took, and why. */
  setBackend(run: string, { backend, reason }: Choice): void {
    this.database.prepare('UPDATE runs SET backend = ?, choice = ? WHERE id = ?').run(backend, reason, run);
  }

  setDevice(run: string, device: string): void {
    this.database.prepare('UPDATE runs SET device = ? WHERE id = ?').run(device, run);
  }

  stopActive(study: string, status: 'cancelled' | 'interrupted'): void {
    this.database.prepare(`UPDATE runs SET status = ? WHERE study = ? AND ${ACTIVE}`).run(status, study);
  }

  /** A run starts again from its first epoch, so it gives the numbers of an unbroken one. `auto` chooses again. */
  requeueUnfinished(study: string): void {
    const unfinished = `study = ? AND status != 'done'`;
    this.database.transaction(() => {
      this.database.prepare(`DELETE FROM epochs WHERE run IN (SELECT id FROM runs WHERE ${unfinished})`).run(study);
      this.database
        .prepare(
          `UPDATE runs SET status = 'queued', error = NULL, is_reused = 0, version = ?, device = NULL,
           backend = iif(choice IS NULL, backend, 'auto'), choice = NULL WHERE ${unfinished}`,
        )
        .run(VERSION, study);
    })();
  }

  /** Gives a model's searched runs the settings that its search chose. */
  settle(study: string, model: string, settings: Run['settings']): void {
    this.database
      .prepare(`UPDATE runs SET settings = ? WHERE study = ? AND model = ? AND role = 'searched' AND status != 'done'`)
      .run(JSON.stringify(settings), study, model);
  }

  /** Marks a run with what its numbers depend on, and returns the finished runs with that mark, tested ones first. */
  twinsOf(run: string, fingerprint: string): Twin[] {
    this.database.prepare('UPDATE runs SET fingerprint = ? WHERE id = ?').run(fingerprint, run);
    return this.database
      .prepare<[string], Twin>(
        `SELECT CAST(id AS TEXT) AS id, CAST(study AS TEXT) AS study, role, best_epoch AS bestEpoch FROM runs
         WHERE fingerprint = ? AND status = 'done' ORDER BY role = 'trial', runs.id`,
      )
      .all(fingerprint);
  }

  /** Finishes a run as a copy of its twin. A trial takes nothing that was measured on test rows. */
  copy(twin: string, { id: run, role }: Pick<Run, 'id' | 'role'>): void {
    const execute = (sql: string): number => this.database.prepare(sql).run({ run, twin }).changes;
    this.database.transaction(() => {
      const changes = execute(
        `UPDATE runs SET status = 'done', is_reused = 1, (best_epoch, validation, metrics, seconds, peak_mib, device) =
         (SELECT best_epoch, validation, ${role === 'trial' ? `'{}'` : 'metrics'}, seconds, peak_mib, device FROM runs WHERE id = @twin)
         WHERE id = @run AND ${ACTIVE} AND EXISTS (SELECT 1 FROM runs WHERE id = @twin)`,
      );
      if (changes === 0) throw new InputError('The identical run that it was to copy has been deleted.');
      execute('INSERT INTO epochs SELECT @run, epoch, loss, validation, seconds FROM epochs WHERE run = @twin');
      if (role !== 'trial')
        execute('INSERT INTO run_fields SELECT @run, name, type, bytes FROM run_fields WHERE run = @twin');
    })();
  }

  addEpoch(run: string, epoch: Epoch): void {
    this.database
      .prepare('INSERT OR REPLACE INTO epochs VALUES (@run, @epoch, @loss, @validation, @seconds)')
      .run({ run, ...epoch });
  }

  finish(
    run: string,
    { bestEpoch, validation, metrics, seconds, users, structures }: RunOutcome,
    peakMiB: number | null,
  ): void {
    const update = this.database.prepare(
      `UPDATE runs SET status = 'done', best_epoch = ?, validation = ?, metrics = ?, seconds = ?, peak_mib = ?
       WHERE id = ? AND ${ACTIVE}`,
    );
    const insert = this.database.prepare('INSERT INTO run_fields VALUES (@run, @name, @type, @bytes)');
    this.database.transaction(() => {
      const { changes } = update.run(
        bestEpoch,
        validation,
        JSON.stringify(metrics),
        JSON.stringify(seconds),
        peakMiB,
        run,
      );
      if (changes > 0) for (const field of toFields({ users, structures })) insert.run({ run, ...field });
    })();
  }

  /** A finished run's results for each user, or what its model built. */
  read<Part extends 'users' | 'structures'>(run: string, part: Part): Required<RunOutcome>[Part] {
    const fields = this.database.prepare<[string, string], Field>(
      'SELECT * FROM run_fields WHERE run = ? AND name GLOB ?',
    );
    return ((fromFields(fields.all(run, `${part}.*`)) as Partial<RunOutcome>)[part] ??
      {}) as Required<RunOutcome>[Part];
  }
}
