// What all of Blend's signals have in common.
import { floats } from '../../arrays';
import type { TrainingView } from '../../data/split';
import type { Sparse } from '../../graph/sparse';
import type { SignalName } from '../probe';
import type { Opinions } from './opinions';

/** The rows that signals are measured on. */
export interface Evidence {
  view: TrainingView;
  /** In the rating task. */
  opinions?: Opinions;
}

/** A user, or in a what-if what is left of one. */
export interface Person {
  user: number;
  /** Oldest first. */
  rows: Int32Array;
  items: Int32Array;
  trusted: Int32Array;
  followers: Int32Array;
  /** In the rating task: their bias, and how far each of their ratings lies from both biases. */
  bias: number;
  residuals?: Float32Array;
}

/** Writes a signal's columns for each item into a row of zeros. The first is at `at`, and rows are `stride` apart. */
export type Fill = (items: Int32Array, features: Float32Array, at: number, stride: number) => void;

export interface Signal {
  /** What each column counts towards in an explanation. Zero stands for no evidence. */
  columns: (SignalName | 'item')[];
  /** Valid until it is called again. */
  of(person: Person): Fill;
}

export const named = (name: Signal['columns'][number], count: number): Signal['columns'] =>
  Array.from({ length: count }, () => name);

/** Columns that are the same for everyone. */
export function ofItems(name: Signal['columns'][number], items: number, values: ((item: number) => number)[]): Signal {
  const width = values.length;
  const table = floats(items * width, (i) => values[i % width](Math.floor(i / width)));
  const fill: Fill = (chosen, features, at, stride) => {
    for (let i = 0; i < chosen.length; i++, at += stride) {
      for (let j = 0, from = chosen[i] * width; j < width; j++) features[at + j] = table[from + j];
    }
  };
  return { columns: named(name, width), of: () => fill };
}

/** Columns that are the same for every item. */
export function ofPeople(name: Signal['columns'][number], values: ((person: Person) => number)[]): Signal {
  return {
    columns: named(name, values.length),
    of(person) {
      const own = floats(values.length, (j) => values[j](person));
      return (chosen, features, at, stride) => {
        for (let i = 0; i < chosen.length; i++, at += stride)
          for (let j = 0; j < own.length; j++) features[at + j] = own[j];
      };
    },
  };
}

/** For each item, the weighted sum of its keys' rows in `table`. */
export function throughKeys({ offsets, columns, weights }: Sparse, table: Float32Array, width: number): Fill {
  return (items, features, at, stride) => {
    for (let i = 0; i < items.length; i++, at += stride) {
      for (let entry = offsets[items[i]], end = offsets[items[i] + 1]; entry < end; entry++) {
        const weight = weights![entry];
        for (let j = 0, from = columns[entry] * width; j < width; j++) features[at + j] += weight * table[from + j];
      }
    }
  };
}

/** A count on a scale that suits a network's input. */
export const logCount = (count: number): number => Math.log1p(count) / 2;

/** Σ value / (count + shrink) */
export function shrunkMean(count: number, valueAt: (i: number) => number, shrink: number): number {
  let total = 0;
  for (let i = 0; i < count; i++) total += valueAt(i);
  return total / (count + shrink);
}
