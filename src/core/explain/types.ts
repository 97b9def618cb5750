// Recommendations and their reasons. Users and items go by the files' own ids.
import type { Task } from '../data/protocol';
import { InputError } from '../errors';
import type { ChannelName } from '../graph/channels';
import type { ModelInfo } from '../models/contract';

export const MOST_TOP = 100;

export function requireTop(top: number): void {
  if (top < 1 || top > MOST_TOP) throw new InputError(`A list has from 1 to ${MOST_TOP} items.`);
}

export interface Asked {
  user: string;
  top: number;
  /** Switched off, for a what-if. */
  without?: { friends?: string[]; items?: string[] };
}

export interface Named {
  item: string;
  title: string;
}

export interface Placed extends Named {
  score: number;
  /** From 1, among the items that the user has in neither training nor validation. */
  rank: number;
  /** In a what-if, its rank with nothing switched off. */
  rankBefore?: number;
  /** Whether the user has it in the test rows. */
  isHit: boolean;
}

export interface Recommendations {
  model: ModelInfo;
  task: Task;
  user: string;
  without: { friends: string[]; items: string[] };
  /** Training rows, the latest first. `isRead` is false for one that does not reach the score directly. */
  history: (Named & { rating: number | null; isRead: boolean })[];
  friends: { friend: string; interactions: number; isRead: boolean }[];
  items: Placed[];
  heldOut: (Placed & { rating: number | null })[];
  /** How many items were ranked. */
  candidates: number;
  /** Where only this many were scored exactly, and the others by a rough score. */
  shortlist: number | null;
}

export const PART_LABELS = {
  items: 'Own history',
  own: 'Own vector',
  friends: 'Friends',
  hyperedges: 'Hyperedges',
  habits: 'Rating habits',
  recency: 'Recency',
  coRating: 'Co-rating neighbours',
  content: 'Content affinity',
  friendChoices: "Friends' choices",
  secondHop: 'Second-hop friends',
  embedding: 'Embedding',
  item: 'Item popularity or bias',
  baseline: 'Average item',
};
export type PartName = keyof typeof PART_LABELS;

export interface Effect {
  /** How far the score falls without it. */
  effect: number;
  /** The model's own weight on it, if it has one. */
  attention: number | null;
}

export interface Explanation extends Placed {
  sentence: string;
  /** They add up to the score. Null for a model that cannot be taken apart. */
  parts: Partial<Record<PartName, number>> | null;
  /** Each list starts with what raises the score most. */
  friends: (Effect & { friend: string; hasItem: boolean })[];
  pastItems: (Effect & Named)[];
  topics: { topic: string; effect: number; items: string[] }[];
  /** `share` is the channel's part of the score, divided by the attention on its hyperedges. */
  hyperedges: { channel: ChannelName; centre: string; attention: number; share: number }[];
  /** How far the score falls without all friends. Null if it reads none. */
  friendsEffect: number | null;
  /** How many friends and past items were too many to remove one by one. */
  unmeasured: number;
}

export interface Suggestion {
  kind: 'best' | 'worst' | 'cold' | 'influenced';
  user: string;
  reason: string;
}

/** One user's ranks under each variant of UPSI. */
export interface RanksAcross {
  models: (ModelInfo & { run: string })[];
  rows: (Named & { isHit: boolean; ranks: number[] })[];
}

export const labelOf = ({ item, title }: Named): string => title || `Item ${item}`;
