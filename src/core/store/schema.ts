import type { Database } from 'better-sqlite3';
import { InputError } from '../errors';

/** Step n takes a workspace from version n to n + 1. A released step never changes. */
const MIGRATIONS = [
  `CREATE TABLE datasets (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    synthetic INTEGER NOT NULL,
    summary TEXT NOT NULL,
    opened TEXT NOT NULL
  ) STRICT;
  CREATE TABLE dataset_fields (
    dataset TEXT NOT NULL REFERENCES datasets ON DELETE CASCADE,
    name TEXT NOT NULL,
    type TEXT NOT NULL,
    bytes BLOB NOT NULL,
    PRIMARY KEY (dataset, name)
  ) STRICT;
  CREATE TABLE studies (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    dataset TEXT NOT NULL REFERENCES datasets ON DELETE CASCADE,
    name TEXT NOT NULL,
    created TEXT NOT NULL,
    protocol TEXT NOT NULL,
    sizes TEXT NOT NULL,
    notes TEXT NOT NULL
  ) STRICT;
  CREATE TABLE runs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    study INTEGER NOT NULL REFERENCES studies ON DELETE CASCADE,
    model TEXT NOT NULL,
    settings TEXT NOT NULL,
    seed INTEGER NOT NULL,
    fold INTEGER NOT NULL,
    backend TEXT NOT NULL,
    requested INTEGER NOT NULL,
    status TEXT NOT NULL,
    version TEXT NOT NULL,
    error TEXT,
    best_epoch INTEGER,
    metrics TEXT NOT NULL DEFAULT '{}',
    seconds TEXT,
    peak_mib INTEGER
  ) STRICT;
  CREATE INDEX runs_by_study ON runs (study);
  CREATE TABLE epochs (
    run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    epoch INTEGER NOT NULL,
    loss REAL NOT NULL,
    validation REAL NOT NULL,
    seconds REAL NOT NULL,
    PRIMARY KEY (run, epoch)
  ) STRICT, WITHOUT ROWID;
  CREATE TABLE run_fields (
    run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    name TEXT NOT NULL,
    type TEXT NOT NULL,
    bytes BLOB NOT NULL,
    PRIMARY KEY (run, name)
  ) STRICT;`,
  `ALTER TABLE datasets ADD COLUMN renamed INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE datasets ADD COLUMN paths TEXT NOT NULL DEFAULT '[]';
  UPDATE datasets SET summary = json_set(summary, '$.givenSplit', NULL, '$.alerts', json((
    SELECT json_group_array(value) FROM json_each(summary, '$.warnings') WHERE value LIKE '%different user ids.'
  )));
  ALTER TABLE studies ADD COLUMN annotation TEXT NOT NULL DEFAULT '';
  ALTER TABLE studies ADD COLUMN preset TEXT;
  ALTER TABLE runs ADD COLUMN links TEXT NOT NULL DEFAULT 'real';
  ALTER TABLE runs ADD COLUMN role TEXT NOT NULL DEFAULT 'plain';
  ALTER TABLE runs ADD COLUMN validation REAL;
  ALTER TABLE runs ADD COLUMN fingerprint TEXT;
  ALTER TABLE runs ADD COLUMN is_reused INTEGER NOT NULL DEFAULT 0;
  CREATE INDEX runs_by_fingerprint ON runs (fingerprint);
  UPDATE runs SET validation = (SELECT validation FROM epochs WHERE run = runs.id AND epoch = best_epoch);`,
  `ALTER TABLE runs ADD COLUMN estimate_mib INTEGER NOT NULL DEFAULT 1024;`,
  `ALTER TABLE runs ADD COLUMN device TEXT;
  ALTER TABLE runs ADD COLUMN choice TEXT;`,
];

export const SCHEMA_VERSION = MIGRATIONS.length;

function versionOf(database: Database): number {
  return database.pragma('user_version', { simple: true }) as number;
}

/** Brings a database up to date. One from a newer Kith is refused before anything is written to it. */
export function migrate(database: Database): void {
  if (versionOf(database) > SCHEMA_VERSION) {
    throw new InputError(`${database.name} was written by a newer Kith. Update Kith, or use another workspace.`);
  }
  database.pragma('journal_mode = WAL');
  if (versionOf(database) === SCHEMA_VERSION) return;
  const upgrade = database.transaction(() => {
    // Read again under the lock: another process may have got here first.
    for (const step of MIGRATIONS.slice(versionOf(database))) database.exec(step);
    database.pragma(`user_version = ${SCHEMA_VERSION}`);
  });
  upgrade.immediate();
}
