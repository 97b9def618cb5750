import { z } from 'zod';

export function whole(fallback: number, [least, most]: [number, number], about: string): z.ZodDefault<z.ZodNumber> {
  return z.number().int().min(least).max(most).default(fallback).describe(about);
}

export function real(fallback: number, [least, most]: [number, number], about: string): z.ZodDefault<z.ZodNumber> {
  return z.number().min(least).max(most).default(fallback).describe(about);
}

/** What every model that trains by epochs has. A model overrides the defaults that it needs to. */
export const trainingSettings = z.object({
  dim: whole(32, [4, 512], 'Length of each vector'),
  epochs: whole(40, [1, 10_000], 'Most epochs'),
  patience: whole(4, [1, 10_000], 'Epochs without a better validation score before training stops'),
  batch: whole(1024, [1, 65_536], 'Training rows in a step'),
  lr: real(0.003, [1e-6, 1], "Adam's learning rate"),
  l2: real(0.0001, [0, 100], 'Penalty λ on the vectors that a batch uses'),
});

export const rankingSettings = trainingSettings.extend({
  negatives: whole(4, [1, 100], 'Negative items drawn for each training row'),
  stretch: whole(8, [1, 1024], 'Most consecutive rows of one user that enter a batch together and share their work'),
});
