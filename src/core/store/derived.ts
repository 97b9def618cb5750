import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { deserialize, serialize } from 'node:v8';
import writeFileAtomic from 'write-file-atomic';
import type { Derive, DerivedInput } from '../models/contract';
import { VERSION } from '../version';
import { tryLock } from './lock';

/** Keeps derived data by its inputs' content. A run that wants what another is computing waits for it. */
export function derivedCache(folder: string): Derive {
  return async <Value>(name: string, inputs: DerivedInput[], compute: () => Value | Promise<Value>) => {
    const shapes = inputs.map((input) => (typeof input === 'number' ? input : [input.length]));
    const hash = createHash('sha256').update(JSON.stringify([VERSION, process.versions.v8, name, shapes]));
    for (const input of inputs) if (typeof input !== 'number') hash.update(input);
    const path = join(folder, hash.digest('hex').slice(0, 32));

    while (!existsSync(path)) {
      const lock = tryLock(`${path}.lock`);
      try {
        if (!lock) await setTimeout(20);
        else if (!existsSync(path)) await writeFileAtomic(path, serialize(await compute()));
      } finally {
        lock?.release();
      }
    }
    return deserialize(readFileSync(path)) as Value;
  };
}
