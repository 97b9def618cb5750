import { mkdirSync, mkdtempSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { z } from 'zod';
import { extent } from '../arrays';
import { NO_AUTHOR, type Dataset, type DatasetData } from '../data/dataset';
import { zipMembers } from '../data/files/archives';
import { asDamage, diskFile, wholeOf } from '../data/files/input-file';
import { PARTS, protocolOf } from '../data/protocol';
import { hashOf, summarise } from '../data/reading/summary';
import { InputError } from '../errors';
import { settingsOf } from '../models/contract';
import { findModel } from '../models/registry';
import { fromSafetensors } from '../store/safetensors';
import type { Workspace } from '../store/workspace';
import { PRESETS } from '../studies/presets';
import type { RunOutcome } from '../studies/types';
import { requireName } from '../text';
import {
  ARCHIVE_FORMAT,
  DATA,
  MANIFEST,
  manifestSchema,
  recordOf,
  resultsEntry,
  weightsEntry,
  type Manifest,
} from './format';

const [names, ints, floats] = [z.array(z.string()), z.instanceof(Int32Array), z.instanceof(Float32Array)];
const isEven = (table: object): boolean =>
  new Set(Object.values(table).map(({ length }: Int32Array) => length)).size === 1;
const within = (values: Int32Array, { length }: readonly unknown[], least = 0): boolean =>
  extent(values)[0] >= least && extent(values)[1] < length;

const dataSchema = z
  .object({
    ...{ userIds: names, itemIds: names, tokenNames: names, tokenLabels: names.optional(), titles: names },
    interactions: z
      .object({
        user: ints,
        item: ints,
        rating: floats.optional(),
        time: z.instanceof(Float64Array).optional(),
        part: ints.optional(),
      })
      .refine(isEven),
    links: z.object({ truster: ints, trustee: ints, weight: floats.optional() }).refine(isEven),
    content: z.object({ item: ints, token: ints, author: ints }).refine(isEven),
  })
  .refine(
    ({ userIds, itemIds, tokenNames, interactions, links, content }) =>
      [interactions.user, links.truster, links.trustee].every((users) => within(users, userIds)) &&
      [interactions.item, content.item].every((items) => within(items, itemIds)) &&
      within(content.token, tokenNames) &&
      within(content.author, userIds, NO_AUTHOR) &&
      (!interactions.part || within(interactions.part, PARTS)),
  );

function datasetOf({ id, name, synthetic, summary, layout }: Manifest['dataset'], bytes: Buffer): Dataset {
  const data: DatasetData = dataSchema.parse(recordOf(layout, bytes));
  if (hashOf(data) !== id) throw new InputError("The archive's data is not the data that its study was run on.");
  const { duplicates, files, warnings, alerts } = summary;
  const counted = summarise(data, data.interactions.user.length + duplicates, files, { alerts: [], notes: [] });
  return { id, name: requireName(name), synthetic, data, summary: { ...counted, warnings, alerts } };
}

async function unpack(workspace: Workspace, path: string, staging: string): Promise<string> {
  const members = await zipMembers(diskFile(path, '', statSync(path).size));
  const byName = new Map(members.map((member) => [member.name.slice(1), member]));
  if (!byName.has(MANIFEST)) throw new InputError(`${path} is not a study that Kith exported.`);
  const read = (name: string): Promise<Buffer> => wholeOf(byName.get(name)!);
  const written = JSON.parse(String(await read(MANIFEST))) as { format: number };
  if (written.format > ARCHIVE_FORMAT) throw new InputError(`${path} was written by a newer Kith. Update Kith.`);
  const manifest = manifestSchema.parse(written);
  const dataset = datasetOf(manifest.dataset, await read(DATA));
  const { fullUsers, filters } = manifest.protocol;
  const protocol = { ...protocolOf(dataset.summary, { ...manifest.protocol, ...filters }), fullUsers };
  const preset = PRESETS.find(({ name }) => name === manifest.preset)?.name ?? null;

  const results: Pick<RunOutcome, 'users' | 'structures'>[] = [];
  for (const [place, run] of manifest.runs.entries()) {
    // A run of an earlier version lacks the later settings.
    const valid = settingsOf(findModel(run.model), protocol.task, run.settings);
    run.settings = Object.fromEntries(Object.entries(valid).filter(([key]) => key in run.settings));
    results.push(recordOf(run.layout, await read(resultsEntry(place))) as (typeof results)[number]);
    if (run.bestEpoch === null) continue;
    const weights = await read(weightsEntry(place));
    fromSafetensors(weights);
    writeFileSync(join(staging, String(place)), weights, { flush: true });
  }

  return workspace.atomically(() => {
    if (!workspace.datasets.list().some(({ id }) => id === dataset.id)) workspace.datasets.save(dataset);
    const plan = { ...manifest, name: requireName(manifest.name), preset, protocol, runs: [] };
    const annotation = [manifest.annotation, `Imported from ${basename(path)}.`].filter(Boolean).join('\n');
    const study = workspace.studies.add(dataset.id, plan, { created: manifest.created, annotation });
    mkdirSync(workspace.studyFolder(study), { recursive: true });
    for (const [place, run] of manifest.runs.entries()) {
      const id = workspace.runs.addEnded(study, run, results[place]);
      if (run.bestEpoch !== null) renameSync(join(staging, String(place)), workspace.weightsPath(study, id));
    }
    return study;
  });
}

/** Adds the study whole or not at all, and returns its id. */
export async function readArchive(workspace: Workspace, path: string): Promise<string> {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) throw new InputError(`There is no file ${path}.`);
  mkdirSync(workspace.cacheFolder, { recursive: true });
  const staging = mkdtempSync(join(workspace.cacheFolder, 'import-'));
  try {
    return await unpack(workspace, path, staging);
  } catch (error) {
    throw (error as { code?: string }).code?.startsWith('SQLITE_FULL') ? error : asDamage(error, path);
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}
