import type { z } from 'zod';
import type { TrainingView } from '../data/split';
import type { Parameters } from '../engine/parameters';
import type { Sparse } from '../graph/sparse';

/** Returns what `compute` gives, computing it only if no run has done so for the same name and inputs. */
export type Derive = (
  name: string,
  inputs: (Int32Array | number)[],
  compute: () => Promise<Float32Array>,
) => Promise<Float32Array>;

export interface ModelContext {
  view: TrainingView;
  seed: number;
  /** Where the model keeps everything that it learns. */
  parameters: Parameters;
  derive: Derive;
}

/** Scores with the weights as they were when it was made. */
export interface Scorer {
  /** Row i of `candidates` holds the items for `users[i]`. The scores come in the order of its entries. */
  score(users: Int32Array, candidates: Sparse): Promise<Float32Array>;
  dispose?(): void;
}

export interface Trainer {
  /** The most epochs, and how many without a better validation score end the training. */
  epochs: number;
  patience: number;
  /** Trains one epoch, returns its mean loss and leaves the model usable. */
  runEpoch(epoch: number): Promise<number>;
  dispose(): void;
}

export interface Model {
  /** For each item, the first that always gets the same score, so that evaluation scores only that one. */
  standIns?: Int32Array;
  /** Absent if there is nothing to fit by epochs. */
  trainer?: Trainer;
  scorer(): Scorer;
}

export type Settings = Record<string, number | string | boolean>;

/** How a model appears in tables and charts. */
export interface ModelInfo {
  name: string;
  label: string;
  summary: string;
  /** From a colour-blind-safe palette, and the same everywhere. */
  colour: string;
  /** In an ablation: the model with one component fewer, and that component. */
  extends?: { model: string; component: string };
}

/** What the reference page says of a model, as Markdown. */
export interface ModelReference {
  source: string;
  formula: string;
  /** Where the source is silent or Kith departs from it. */
  choices: string[];
}

export interface ModelDefinition<Schema extends z.ZodObject = z.ZodObject> extends ModelInfo {
  reference: ModelReference;
  usesLinks?: boolean;
  /** Each setting has a default and a description. Validation and help come from here. */
  settings: Schema;
  create(context: ModelContext, settings: z.output<Schema>): Model | Promise<Model>;
}
