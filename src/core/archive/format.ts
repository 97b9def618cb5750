// A study with its data, results and weights, as one zip. Whoever reads one trusts nothing in it.
import { z } from 'zod';
import { HOLDINGS, ROLES } from '../data/mapping';
import { PARTS } from '../data/protocol';
import { BACKEND_NAMES } from '../engine/backend-names';
import { fromFields, type Field } from '../store/fields';
import { protocolSchema } from '../studies/request-schema';
import { LINK_TREATMENTS } from '../studies/types';

export const ARCHIVE_FORMAT = 1;
export const [MANIFEST, DATA] = ['study.json', 'data.bin'];
export const resultsEntry = (place: number): string => `runs/${place + 1}.bin`;
export const weightsEntry = (place: number): string => `runs/${place + 1}.safetensors`;

const [text, number, count, flag] = [z.string(), z.number(), z.int().min(0), z.boolean()];

/** The arrays of an entry, in the order in which their bytes follow each other. */
const layout = z.array(
  z.object({
    name: text,
    type: z.enum(['int32', 'float32', 'float64', 'json']),
    length: count,
  }),
);
export type Layout = z.output<typeof layout>;

const file = z.object({
  name: text,
  holds: z.enum(HOLDINGS),
  rows: count.optional(),
  columns: z.array(z.enum(Object.values(ROLES).flat())).optional(),
  header: z.array(text).optional(),
  reason: text.optional(),
});

const run = z.object({
  model: text,
  settings: z.record(text, z.union([text, number, flag])),
  seed: count,
  fold: count,
  backend: z.enum(['auto', ...BACKEND_NAMES]),
  device: text.nullable(),
  choice: text.nullable(),
  links: z.enum(LINK_TREATMENTS),
  role: z.enum(['plain', 'trial', 'searched']),
  requested: flag,
  estimateMiB: count,
  status: z.enum(['done', 'failed', 'cancelled', 'interrupted']),
  version: text,
  error: text.nullable(),
  bestEpoch: count.nullable(),
  validation: number.nullable(),
  isReused: flag,
  metrics: z.record(text, number),
  seconds: z.object({ prepare: number, epoch: number, evaluate: number, total: number }).nullable(),
  peakMiB: count.nullable(),
  epochs: z.array(z.object({ epoch: count, loss: number, validation: number, seconds: number })),
  layout,
});

const { minRating, linkedOnly, core, ...protocol } = protocolSchema.shape;

export const manifestSchema = z.object({
  format: z.literal(ARCHIVE_FORMAT),
  name: text,
  preset: text.nullable(),
  created: z.iso.datetime(),
  annotation: text,
  protocol: z.object({ ...protocol, filters: z.object({ minRating, linkedOnly, core }) }),
  sizes: z.record(z.enum(PARTS), count),
  notes: z.array(text),
  dataset: z.object({
    id: text,
    name: text,
    synthetic: flag,
    summary: z.object({ duplicates: count, files: z.array(file), warnings: z.array(text), alerts: z.array(text) }),
    layout,
  }),
  runs: z.array(run.refine(({ status, seconds }) => status !== 'done' || seconds)).min(1),
});
export type Manifest = z.output<typeof manifestSchema>;

export const layoutOf = (fields: Field[]): Layout =>
  fields.map(({ name, type, bytes }) => ({ name, type, length: bytes.length }));

export function recordOf(fields: Layout, bytes: Buffer): unknown {
  let end = 0;
  return fromFields(
    fields.map(({ name, type, length }) => ({ name, type, bytes: bytes.subarray(end, (end += length)) })),
  );
}
