/** Distinct (user, item) pairs, as indices into a dataset's ids. */
export interface Interactions {
  user: Int32Array;
  item: Int32Array;
  rating?: Float32Array;
  /** Unix seconds. */
  time?: Float64Array;
}

export interface Links {
  truster: Int32Array;
  trustee: Int32Array;
}

/** Genres, tags and the like. */
export interface Content {
  item: Int32Array;
  token: Int32Array;
  /** The user who gave the tag, or `NO_AUTHOR`. */
  author: Int32Array;
}

export const NO_AUTHOR = -1;

/** Ids and rows are in one fixed order, so the same data is the same dataset however its files were sorted. */
export interface DatasetData {
  /** Raters first, then users who are only in the network. */
  userIds: string[];
  itemIds: string[];
  tokenNames: string[];
  /** By item; empty where the files give none. */
  titles: string[];
  interactions: Interactions;
  links: Links;
  content: Content;
}

/** What became of one file. */
export interface FileReading {
  name: string;
  holds: 'interactions' | 'links' | 'items' | 'tags' | 'unused';
  rows?: number;
  /** What each column was read as. */
  columns?: string[];
}

export interface DatasetSummary {
  /** Those with an interaction. */
  users: number;
  items: number;
  interactions: number;
  duplicates: number;
  links: number;
  /** Raters with at least one link, in either direction. */
  linkedUsers: number;
  tokens: number;
  ratingMin: number | null;
  ratingMax: number | null;
  hasTime: boolean;
  /** ISO dates. Null also where the times only give an order. */
  period: [first: string, last: string] | null;
  files: FileReading[];
  warnings: string[];
}

export interface DatasetInfo {
  /** The hash of its data. */
  id: string;
  name: string;
  synthetic: boolean;
  summary: DatasetSummary;
}

export interface Dataset extends DatasetInfo {
  data: DatasetData;
}

/** Generated data says so wherever it is named. */
export function datasetLabel({ name, synthetic }: DatasetInfo): string {
  return synthetic ? `${name} (synthetic)` : name;
}
