import { z } from 'zod';

type Numeric = z.ZodDefault<z.ZodNumber>;

export function whole(fallback: number, [least, most]: [number, number], about: string): Numeric {
  return z.number().int().min(least).max(most).default(fallback).describe(about);
}

export function real(fallback: number, [least, most]: [number, number], about: string): Numeric {
  return z.number().min(least).max(most).default(fallback).describe(about);
}

/** For a setting that means nothing in the rating task. */
function inRanking<Setting extends z.ZodType>(setting: Setting): Setting {
  return setting.meta({ description: setting.description, task: 'ranking' });
}

/** What every model that trains by epochs has. */
export const trainingSettings = z.object({
  dim: whole(32, [4, 512], 'Length of each vector'),
  epochs: whole(40, [1, 10_000], 'Most epochs'),
  patience: whole(4, [1, 10_000], 'Epochs without a better validation score before training stops'),
  batch: whole(1024, [1, 65_536], 'Training rows in a step'),
  lr: real(0.003, [1e-6, 1], "Adam's learning rate"),
  l2: real(0.0001, [0, 100], 'Penalty λ on the vectors that a batch uses'),
  negatives: inRanking(whole(4, [1, 100], 'Negative items drawn for each training row')),
});

export type TrainingSettings = z.output<typeof trainingSettings>;

// Settings that several models have, each with its own default.

export const stretch = (fallback: number): Numeric =>
  whole(fallback, [1, 1024], 'Most consecutive rows of one user that enter a batch together and share their work');
export const steps = (fallback: number): Numeric =>
  whole(
    fallback,
    [1, 1_000_000],
    'Most steps in an epoch. Batches grow to keep it, so an epoch stays linear in the data',
  );
export const layers = (fallback: number): Numeric => whole(fallback, [1, 8], 'Rounds of propagation');
export const dropout = (fallback: number): Numeric =>
  real(fallback, [0, 0.95], 'Share of features dropped in training');
export const neighbours = (fallback: number): Numeric =>
  whole(fallback, [1, 1000], 'Most neighbours of a user or item');
export const socialWeight = (fallback: number): Numeric => real(fallback, [0, 1000], 'Weight of the social term');
export const beta = real(0.01, [0, 100], 'Weight of self-supervision; 0 turns it off');
export const keep = real(0.6, [0.01, 1], 'Share of the neighbours that consistency sampling keeps; 1 turns it off');
export const popularity = (fallback: boolean): z.ZodDefault<z.ZodBoolean> =>
  inRanking(
    z
      .boolean()
      .default(fallback)
      .describe("Add a learned weight times the log of the item's raters, as UPSI and HGATH have"),
  );
export const shortlist = (fallback: number): Numeric =>
  inRanking(
    whole(
      fallback,
      [25, 100_000],
      "In a list of recommendations, how many of a user's best items by a rough score are scored exactly",
    ),
  );
