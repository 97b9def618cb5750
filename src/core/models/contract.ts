import type { Tensor2D } from '@tensorflow/tfjs-core';
import type { z } from 'zod';
import type { Task } from '../data/protocol';
import type { TrainingView } from '../data/split';
import type { Parameters } from '../engine/parameters';
import type { Sparse } from '../graph/sparse';
import type { Probe } from './probe';

export type DerivedInput = Int32Array | Float32Array | number;

/** Returns what `compute` gives, computing it only if no run has done so for the same name and inputs. */
export type Derive = <Value>(
  name: string,
  inputs: DerivedInput[],
  compute: () => Value | Promise<Value>,
) => Promise<Value>;

export interface ModelContext {
  view: TrainingView;
  task: Task;
  /** Whether the model was published for the other task. */
  adapted: boolean;
  seed: number;
  /** Where the model keeps everything that it learns. */
  parameters: Parameters;
  derive: Derive;
}

/** Scores with the weights as they were when it was made. */
export interface Scorer {
  /** Row i of `candidates` holds the items for `users[i]`. The scores come in the order of its entries. */
  score(users: Int32Array, candidates: Sparse): Promise<Float32Array>;
  /** [users, all items], where that is faster than `score`. Only the order within a row counts. Not with `standIns`. */
  scoreAll?: (users: Int32Array) => Promise<Tensor2D>;
  /** Set if `scoreAll` only approximates `score`: how many of a user's best items a recommendation scores exactly. */
  shortlist?: number;
  /** Where users share the work on an item: the most items that full ranking should offer each of them at once. */
  itemsAtOnce?: number;
  /** Absent where no score depends on a user's friends or items once the model is trained. */
  probe?: Probe;
  dispose?(): void;
}

export interface Trainer {
  /** The most epochs, and how many without a better validation score end the training. */
  epochs: number;
  patience: number;
  /** What only training needs, so that loading a run does not pay for it. */
  prepare?(): Promise<void>;
  /** Trains one epoch, returns its mean loss and leaves the model usable. It may stop early once `isEnough` says so. */
  runEpoch(epoch: number, isEnough?: (fraction: number) => boolean): Promise<number>;
  dispose(): void;
}

/** What a model built from the training view, to be kept with its run. */
export type Structures = Record<string, Record<string, Sparse>>;

export interface Model {
  /** For each item, the first that always gets the same score, so that evaluation scores only that one. */
  standIns?: Int32Array;
  /** Absent if there is nothing to fit by epochs. */
  trainer?: Trainer;
  structures?: Structures;
  scorer(): Scorer | Promise<Scorer>;
}

export type Settings = Record<string, number | string | boolean>;

export type Tasks = { [Name in Task]?: 'published' | 'adapted' };
export const FOR_RANKING: Tasks = { ranking: 'published', rating: 'adapted' };
export const FOR_RATING: Tasks = { ranking: 'adapted', rating: 'published' };

export type Remark = 'adapted' | 'reconstructed';

/** How a model appears in tables and charts. */
export interface ModelInfo {
  name: string;
  label: string;
  summary: string;
  /** From colour-blind-safe palettes, and the same everywhere. */
  colour: string;
  /** What must be said wherever its results in this task appear. */
  remarks: Remark[];
  /** In an ablation: what it adds, and to which model if not to the task's reference. */
  extends?: { model?: string; component: string };
}

/** What the reference page says of a model, as Markdown. */
export interface ModelReference {
  source: string;
  formula: string;
  /** Where the source is silent or Kith departs from it. */
  choices: string[];
}

/** Of the filtered dataset. */
export type DataSize = Record<'users' | 'items' | 'rows' | 'links', number>;

/** At its peak: the vectors of `dim` numbers that a model holds for each user, item and pair of a batch, and other bytes. */
export type Footprint = Record<'user' | 'item' | 'pair' | 'bytes', number>;

export interface ModelDefinition<Schema extends z.ZodObject = z.ZodObject> extends Omit<ModelInfo, 'remarks'> {
  tasks: Tasks;
  /** Built from a description, because its equations were not available. */
  reconstructed?: boolean;
  reference: ModelReference;
  usesLinks?: boolean;
  /** Most of its time goes into code that no backend runs, so `auto` does not try a GPU. */
  isHostBound?: boolean;
  /** Each setting has a default and a description. Validation and help come from here. */
  settings: Schema;
  /** Where they differ from the schema's: for both tasks, and for one. */
  defaults?: Partial<z.output<Schema>> & { [Name in Task]?: Partial<z.output<Schema>> };
  /** What a reader of its results must know. */
  note?(settings: z.output<Schema>, task: Task, size: { users: number; items: number }): string | false;
  /** Where it differs from a factor model's. A test holds it to the memory that training takes. */
  footprint?(settings: z.output<Schema>, size: DataSize): Partial<Footprint>;
  create(context: ModelContext, settings: z.output<Schema>): Model | Promise<Model>;
}

/** Infers the type of `create`'s settings from the schema. */
export function defineModel<Schema extends z.ZodObject>(definition: ModelDefinition<Schema>): ModelDefinition<Schema> {
  return definition;
}

/** All of a model's settings in a task: those given, and the defaults. */
export function settingsOf({ settings, defaults }: ModelDefinition, task: Task, given: Settings = {}): Settings {
  return settings.parse({ ...defaults, ...defaults?.[task], ...given }) as Settings;
}
