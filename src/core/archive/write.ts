// The build for Node declares a `require` that the bundle has too.
import { Zip, ZipDeflate } from 'fflate/browser';
import { LIMITS } from '../data/limits';
import { InputError } from '../errors';
import { toFields } from '../store/fields';
import { toSafetensors } from '../store/safetensors';
import type { Workspace } from '../store/workspace';
import { isActive, studyStatus, type Run } from '../studies/types';
import { writeStreamed } from '../writing';
import {
  ARCHIVE_FORMAT,
  DATA,
  layoutOf,
  MANIFEST,
  manifestSchema,
  resultsEntry,
  weightsEntry,
  type Layout,
} from './format';

/** A zip without the 64-bit extension ends at 4 GiB. */
const MOST_BYTES = 4e9;

type Entry = [name: string, bytes: Uint8Array];

/** One at a time, so that only one run is ever in memory. */
function* entriesOf(workspace: Workspace, id: string): Generator<Entry> {
  const study = workspace.studies.get(id);
  if (isActive(studyStatus(study))) throw new InputError(`Study ${study.id} is running. Let it end, or cancel it.`);
  function* packed(name: string, record: object): Generator<Entry, Layout> {
    const fields = toFields(record);
    yield [name, Buffer.concat(fields.map(({ bytes }) => bytes))];
    return layoutOf(fields);
  }
  const dataset = { ...study.dataset, layout: yield* packed(DATA, workspace.datasets.load(study.dataset.id).data) };
  const runs: (Run & { layout: Layout })[] = [];
  for (const [place, run] of study.runs.entries()) {
    const [users, structures] = [workspace.runs.read(run.id, 'users'), workspace.runs.read(run.id, 'structures')];
    runs.push({ ...run, layout: yield* packed(resultsEntry(place), { users, structures }) });
    if (run.bestEpoch !== null) yield [weightsEntry(place), toSafetensors(workspace.readWeights(study.id, run), {})];
  }
  // The schema keeps only what it names, so no path or id of this workspace goes along.
  const manifest = manifestSchema.parse({ ...study, format: ARCHIVE_FORMAT, dataset, runs });
  yield [MANIFEST, Buffer.from(JSON.stringify(manifest, null, 2))];
}

function* zipped(entries: Iterable<Entry>): Generator<Uint8Array> {
  const ready: Uint8Array[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    ready.push(chunk);
  });
  let total = 0;
  for (const [name, bytes] of entries) {
    if (bytes.length > LIMITS.wholeBytes || (total += bytes.length) > MOST_BYTES) {
      throw new InputError('An archive holds at most 4 GB, and 1 GB of data or of one run. Export the recipe instead.');
    }
    const entry = new ZipDeflate(name, { level: 1 });
    zip.add(entry);
    entry.push(bytes, true);
    yield* ready.splice(0);
  }
  zip.end();
  yield* ready;
}

export function writeArchive(workspace: Workspace, study: string, path: string): Promise<void> {
  return writeStreamed(path, zipped(entriesOf(workspace, study)));
}
