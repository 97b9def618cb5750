import { range, select, tally } from '../arrays';
import { InputError } from '../errors';
import { entryRows, fromEntries, rowOf, sortedDistinct, type Sparse } from '../graph/sparse';
import { Random, scramble } from '../random';
import { counted } from '../text';
import { NO_AUTHOR, type DatasetData } from './dataset';
import { parseSplit, type Protocol } from './protocol';

export const PARTS = ['training', 'validation', 'test'] as const;
export type Part = (typeof PARTS)[number];

/** For each part, every user's rows of the dataset, oldest first. */
export type Split = Record<Part, Sparse>;

/** All that a model may see. Of held-out rows it learns nothing, except that their users and items exist. */
export interface TrainingView {
  users: number;
  items: number;
  tokens: number;
  /** Each user's items, oldest first. A position in `history.columns` is a training row. */
  history: Sparse;
  /** Each item's number of training rows. */
  raters: Int32Array;
  /** The users whom each user trusts. */
  trust: Sparse;
  /** Each item's tokens, the most often given first. */
  content: Sparse;
}

/** Leave-one-out needs a row for each part. */
const LEAST_FOR_HOLDOUT = PARTS.length;

/** How many rows each part will get. Refuses a split that cannot be made. */
export function splitSizes({ interactions, userIds }: DatasetData, { split }: Protocol): Record<Part, number> {
  const rule = parseSplit(split);
  const rows = interactions.user.length;
  if (rule.kind === 'temporal' && !interactions.time) {
    throw new InputError(
      'A temporal split needs times, and this dataset has none. Use a random or leave-one-out split.',
    );
  }
  const eligible = tally(interactions.user, userIds.length).filter((count) => count >= LEAST_FOR_HOLDOUT).length;
  const [validation, test] =
    rule.kind === 'leave-one-out'
      ? [eligible, eligible]
      : rule.shares.slice(1).map((share) => Math.round((rows * share) / 100));
  const sizes = { training: rows - validation - test, validation, test };
  const empty = PARTS.find((part) => sizes[part] <= 0);
  if (empty) {
    const advice =
      rule.kind === 'leave-one-out' ? `No user has ${LEAST_FOR_HOLDOUT} interactions.` : 'Give it a larger share.';
    throw new InputError(
      `The split ${split} of ${counted(rows, 'interaction')} leaves the ${empty} set empty. ${advice}`,
    );
  }
  return sizes;
}

/**
 * Rows by time. Files are often sorted by item or weight, so ties and untimed rows go by a seeded draw, which depends on
 * the pair alone so that no other row can change it.
 */
export function chronology(
  { user, item, time }: DatasetData['interactions'],
  seed: number,
): (a: number, b: number) => number {
  const salt = new Random(seed, 'order').uint32();
  const draws = new Uint32Array(user.length).map((_, row) => scramble(scramble(salt ^ user[row]) + item[row]));
  return (a, b) => (time ? time[a] - time[b] : 0) || draws[a] - draws[b] || a - b;
}

export function makeSplit(data: DatasetData, protocol: Protocol): Split {
  const { training, validation } = splitSizes(data, protocol);
  const { user } = data.interactions;
  const { kind } = parseSplit(protocol.split);
  const earlier = chronology(data.interactions, protocol.splitSeed);

  const byUser = fromEntries(user, range(user.length), data.userIds.length);
  const partOf = new Uint8Array(user.length);
  for (let owner = 0; owner < data.userIds.length; owner++) {
    const rows = rowOf(byUser, owner).sort(earlier);
    if (kind === 'leave-one-out' && rows.length >= LEAST_FOR_HOLDOUT)
      [partOf[rows.at(-2)!], partOf[rows.at(-1)!]] = [1, 2];
  }
  if (kind !== 'leave-one-out') {
    const rows = range(user.length);
    const order = kind === 'temporal' ? rows.sort(earlier) : new Random(protocol.splitSeed, 'split').shuffle(rows);
    order.forEach((row, place) => (partOf[row] = Number(place >= training) + Number(place >= training + validation)));
  }

  const part = (code: number): Sparse => {
    const rows = byUser.columns.filter((row) => partOf[row] === code);
    return fromEntries(select(user, rows), rows, data.userIds.length);
  };
  return { training: part(0), validation: part(1), test: part(2) };
}

/** Each user's items in one part. */
export function itemsOf({ interactions }: DatasetData, { offsets, columns }: Sparse): Sparse {
  return { offsets, columns: select(interactions.item, columns) };
}

/** A user's tag shows that they know the item, so it counts only where that pair is a training row. */
function visibleContent({ content, itemIds }: DatasetData, history: Sparse): Sparse {
  const pair = (user: number, item: number): number => user * itemIds.length + item;
  const hasAuthors = content.author.some((author) => author !== NO_AUTHOR);
  const trained = new Set(
    hasAuthors ? Array.from(entryRows(history.offsets), (user, row) => pair(user, history.columns[row])) : [],
  );
  const rows = range(content.item.length).filter(
    (row) => content.author[row] === NO_AUTHOR || trained.has(pair(content.author[row], content.item[row])),
  );
  const given = fromEntries(select(content.item, rows), select(content.token, rows), itemIds.length);
  const tokens = sortedDistinct(given);
  for (let item = 0; item < itemIds.length; item++) {
    const times = Map.groupBy(rowOf(given, item), (token) => token);
    rowOf(tokens, item).sort((a, b) => times.get(b)!.length - times.get(a)!.length || a - b);
  }
  return tokens;
}

export function trainingView(data: DatasetData, split: Split): TrainingView {
  const [users, items] = [data.userIds.length, data.itemIds.length];
  const history = itemsOf(data, split.training);
  return {
    users,
    items,
    tokens: data.tokenNames.length,
    history,
    raters: tally(history.columns, items),
    trust: fromEntries(data.links.truster, data.links.trustee, users),
    content: visibleContent(data, history),
  };
}
