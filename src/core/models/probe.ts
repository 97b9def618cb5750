// How a trained model is asked what a user's score rests on.
import type { TrainingView } from '../data/split';
import type { ChannelName } from '../graph/channels';
import { filterEntries, type Sparse } from '../graph/sparse';

/** What Blend's score is made of, beside the item's popularity or bias. */
export const SIGNALS = ['habits', 'recency', 'coRating', 'content', 'friendChoices', 'secondHop', 'embedding'] as const;
export type SignalName = (typeof SIGNALS)[number];

/**
 * What one user's score is denied. The weights stay, and so does all that was built once from the training rows: topics,
 * hyperedges, similarities and each item's number of raters.
 */
export interface Omission extends Partial<Record<SignalName, boolean>> {
  friends: ReadonlySet<number> | 'all';
  items: ReadonlySet<number> | 'all';
  /** The user's own learned vector. */
  own?: boolean;
  hyperedges?: boolean;
}

export type Input = 'friends' | 'items';
export type Source = keyof Omission;

export const NOTHING: Omission = { friends: new Set(), items: new Set() };

export const omits = (omission: Omission, input: Input, id: number): boolean =>
  omission[input] === 'all' || omission[input].has(id);

/** A weight for each friend and past item that the model attends to. */
export type Attention = Record<Input, Map<number, number>>;

export interface Hypergraphs {
  /** Each hyperedge's members, weighted by their attention. Its row is its centre. */
  members: Record<ChannelName, Required<Sparse>>;
  /** Each user's hyperedges, weighted likewise. */
  memberships: Record<ChannelName, Required<Sparse>>;
  /** What each channel adds to the score of each item. */
  partsOf(user: number, omission: Omission, items: Int32Array): Promise<Record<ChannelName, Float32Array>>;
}

export interface Probe {
  /** What the score can be split into. Absent where the model has no such parts. */
  sources?: Source[];
  /** The friends and past items that reach the score. */
  reads(user: number, omission: Omission): Promise<Record<Input, number[]>>;
  /** For each omission, the scores of the items. */
  score(user: number, omissions: Omission[], items: Int32Array): Promise<Float32Array[]>;
  /** For a model with a shortlist: the rough score of every item. */
  rough?(user: number, omission: Omission): Promise<Float32Array>;
  /** For each item. */
  attention?(user: number, omission: Omission, items: Int32Array): Promise<Attention[]>;
  /** Each item's main topic. */
  topics?(): Promise<Int32Array>;
  hypergraphs?(): Promise<Hypergraphs>;
}

/** A matrix without some entries of one user's row. */
export function withoutIn(matrix: Sparse, user: number, omission: Omission, input: Input): Sparse {
  const [first, end] = [matrix.offsets[user], matrix.offsets[user + 1]];
  return filterEntries(
    matrix,
    (entry) => entry < first || entry >= end || !omits(omission, input, matrix.columns[entry]),
  );
}

/** The training view as if the user lacked those friends and items. */
export function editedView(view: TrainingView, user: number, omission: Omission): TrainingView {
  const { offsets, columns, weights } = withoutIn({ ...view.history, weights: view.ratings }, user, omission, 'items');
  return {
    ...view,
    history: { offsets, columns },
    ratings: weights,
    times: undefined,
    trust: withoutIn(view.trust, user, omission, 'friends'),
  };
}
