// Exports appear whole or not at all.
import { createWriteStream, existsSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import writeFileAtomic from 'write-file-atomic';

/** Where a long export lies until it is whole. */
export const partialOf = (path: string): string => `${path}.kith-part`;

export async function writeOut(path: string, contents: string | Buffer): Promise<void> {
  mkdirSync(dirname(path), { recursive: true });
  await writeFileAtomic(path, contents);
}

export async function writeStreamed(
  path: string,
  chunks: AsyncIterable<string | Uint8Array> | Iterable<Uint8Array>,
): Promise<void> {
  mkdirSync(dirname(path), { recursive: true });
  try {
    await pipeline(chunks, createWriteStream(partialOf(path), { flush: true }));
    renameSync(partialOf(path), path);
  } finally {
    rmSync(partialOf(path), { force: true });
  }
}

/** A folder that exists stays the same folder, since a shell or a file manager may be in it. */
export async function writeFolder(folder: string, files: Map<string, string | Buffer>): Promise<void> {
  const exists = existsSync(folder);
  const partial = exists ? join(folder, partialOf('')) : partialOf(folder);
  const clear = (): void => rmSync(partial, { recursive: true, force: true });
  clear();
  try {
    for (const [name, contents] of files) await writeOut(join(partial, name), contents);
    if (exists) for (const name of readdirSync(partial)) renameSync(join(partial, name), join(folder, name));
    else renameSync(partial, folder);
  } finally {
    clear();
  }
}
