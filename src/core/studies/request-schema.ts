// What a request from the window or from a file must look like.
import { z } from 'zod';

/** Between the values of a sweep. */
export const VALUE_SEPARATOR = /[\s,;]+/;

const [text, count, flag] = [z.string(), z.int().min(0), z.boolean()];

export const protocolSchema = z
  .object({
    task: text,
    split: text,
    splitSeed: count,
    minRating: z.number(),
    linkedOnly: flag,
    core: z.int().min(1),
    fullUsers: z.int().min(1),
  })
  .partial();

export const requestSchema = protocolSchema
  .extend({
    name: text,
    preset: text,
    seeds: z.int(),
    settings: z.array(text),
    sweeps: z.array(text),
    search: count,
    network: flag,
    backend: text,
  })
  .partial()
  .extend({ models: z.array(text) });
