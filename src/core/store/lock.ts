import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import Database from 'better-sqlite3';

export interface Lock {
  release(): void;
}

/** An exclusive transaction on an empty database: the system lets go of it when its holder dies, however it dies. */
export function tryLock(path: string, waitMilliseconds = 0): Lock | undefined {
  mkdirSync(dirname(path), { recursive: true });
  const file = new Database(path, { timeout: waitMilliseconds });
  try {
    file.pragma('journal_mode = MEMORY');
    file.exec('BEGIN EXCLUSIVE');
    return { release: () => file.close() };
  } catch (error) {
    file.close();
    if (error instanceof Database.SqliteError && error.code === 'SQLITE_BUSY') return undefined;
    throw error;
  }
}
