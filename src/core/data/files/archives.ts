import { pipeline, Readable } from 'node:stream';
import { crc32, createGunzip } from 'node:zlib';
import { extract, type Header } from 'tar-stream';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { InputError } from '../../errors';
import { LIMITS } from '../limits';
import { asDamage, Damage, HEAD_BYTES, metered, requirePlausiblePacking, wholeOf } from './input-file';
import type { InputFile } from './input-file';

export const isArchive = (name: string): boolean => /\.(zip|tar|tgz|tar\.gz)$/i.test(name);

/** Passes a file through a stream. An error on either side surfaces where the stream is read. */
function piped<Stream>(chunks: AsyncIterable<Buffer>, stream: Stream): Stream {
  pipeline(Readable.from(chunks), stream as NodeJS.WritableStream, () => {});
  return stream;
}

export function gunzipped({ name, path, size, ...packed }: InputFile): InputFile {
  return {
    name,
    path,
    size,
    async *chunks(progress) {
      const gunzip = piped(packed.chunks(progress), createGunzip({ chunkSize: 2 ** 18 }));
      let unpacked = 0;
      try {
        for await (const chunk of gunzip as AsyncIterable<Buffer>) {
          requirePlausiblePacking(path, gunzip.bytesWritten, (unpacked += chunk.length));
          yield chunk;
        }
      } catch (error) {
        throw asDamage(error, path);
      }
    },
  };
}

function memberOf(archive: InputFile, inner: string): Pick<InputFile, 'name' | 'path'> {
  const name = inner.replace(/^(\.\/)+/, '');
  return { name: `${archive.name}/${name}`, path: `${archive.path}/${name}` };
}

export async function zipMembers(archive: InputFile): Promise<InputFile[]> {
  const bytes = archive.isOnDisk ? undefined : await wholeOf(archive);
  const open = (): Promise<ZipFile> =>
    bytes ? yauzl.fromBufferPromise(bytes) : yauzl.openPromise(archive.path, { autoClose: false });

  async function* unpack(entry: Entry, path: string): AsyncIterable<Buffer> {
    if (!entry.canDecodeFileData()) {
      throw new InputError(`${path} is encrypted, or packed by an unusual method. Unpack the archive first.`);
    }
    const zip = await open();
    try {
      // yauzl leaves the checksum to its callers.
      let checksum = 0;
      for await (const chunk of (await zip.openReadStreamPromise(entry)) as AsyncIterable<Buffer>) {
        checksum = crc32(chunk, checksum);
        yield chunk;
      }
      if (checksum !== entry.crc32) throw new Damage(path);
    } catch (error) {
      throw asDamage(error, path);
    } finally {
      zip.close();
    }
  }

  const entries = await open()
    .then((zip) => Array.fromAsync(zip.eachEntry()).finally(() => zip.close()))
    .catch((error) => Promise.reject(asDamage(error, archive.path)));
  return entries
    .filter(({ fileName }) => !fileName.endsWith('/'))
    .map((entry) => {
      const [member, size] = [memberOf(archive, entry.fileName), entry.uncompressedSize];
      requirePlausiblePacking(member.path, entry.compressedSize, size);
      return { ...member, size, chunks: (progress) => metered(unpack(entry, member.path), size, progress) };
    });
}

async function* tarEntries(tar: InputFile): AsyncIterable<[Header, AsyncIterable<Buffer>]> {
  async function* contentsOf(entry: AsyncIterable<unknown>): AsyncIterable<Buffer> {
    try {
      yield* entry as AsyncIterable<Buffer>;
    } catch (error) {
      throw asDamage(error, tar.path);
    }
  }
  try {
    for await (const entry of piped(tar.chunks(), extract())) {
      if (entry.header.type === 'file') yield [entry.header, contentsOf(entry)];
      entry.resume();
    }
  } catch (error) {
    throw asDamage(error, tar.path);
  }
}

/** A tar has no index, so one pass lists it and keeps each file's start, and a longer file takes a pass of its own. */
async function tarMembers(archive: InputFile, isWanted: (name: string) => boolean): Promise<InputFile[]> {
  const tar = /\.tar$/i.test(archive.name) ? archive : gunzipped(archive);
  async function* contentsAt(position: number): AsyncIterable<Buffer> {
    let passed = 0;
    for await (const [, contents] of tarEntries(tar)) {
      if (passed++ < position) continue;
      yield* contents;
      return;
    }
  }

  const members: InputFile[] = [];
  let count = 0;
  for await (const [{ name, size }, contents] of tarEntries(tar)) {
    const position = count++;
    if (!isWanted(name)) continue;
    const parts: Buffer[] = [];
    let kept = 0;
    for await (const chunk of contents) if (kept < HEAD_BYTES) kept += parts[parts.push(chunk) - 1].length;
    const head = Buffer.concat(parts);
    const chunks: InputFile['chunks'] = (progress) =>
      metered(kept === size ? Readable.from([head]) : contentsAt(position), size, progress);
    if (members.push({ ...memberOf(archive, name), size, head, chunks }) > LIMITS.files) break;
  }
  return members;
}

export async function membersOf(archive: InputFile, isWanted: (name: string) => boolean): Promise<InputFile[]> {
  if (!/\.zip$/i.test(archive.name)) return tarMembers(archive, isWanted);
  return (await zipMembers(archive)).filter(({ name }) => isWanted(name.slice(archive.name.length + 1)));
}
