import { floats, positionsWhere, range, select, selectFloats, sum, tally } from '../arrays';
import { InputError } from '../errors';
import {
  filterEntries,
  fromEntries,
  hasSorted,
  rowLength,
  positionsByKey,
  rowOf,
  sortedDistinct,
  type Sparse,
} from '../graph/sparse';
import { Random, scramble } from '../random';
import { counted } from '../text';
import { NO_AUTHOR, type DatasetData } from './dataset';
import { parseSplit, PARTS, type Part, type Protocol, type SplitRule } from './protocol';

/** For each part, every user's rows of the dataset, oldest first. */
export type Split = Record<Part, Sparse>;

/** All that a model may see. Of held-out rows it learns nothing, except that their users and items exist. */
export interface TrainingView {
  users: number;
  items: number;
  tokens: number;
  /** Each user's items, oldest first. A position in `history.columns` is a training row. */
  history: Sparse;
  /** By training row, if the dataset has them. */
  ratings?: Float32Array;
  /** Likewise, in seconds from the first. */
  times?: Float32Array;
  /** Each item's number of training rows. */
  raters: Int32Array;
  /** The users whom each user trusts. */
  trust: Sparse;
  /** Each item's tokens, the most often given first. */
  content: Sparse;
  /** Which rows the split holds out, as far as its rule says. */
  heldOut: 'random' | 'latest' | 'last of each user';
  /** The view of some of its rows. */
  narrowed(this: void, keeps: (row: number) => boolean): TrainingView;
}

/** Leave-one-out needs a row for each part. */
const LEAST_FOR_HOLDOUT = PARTS.length;

/** In a fold, and in a given split without validation rows, this share of the rows that are not tested validates. */
const FOLD_VALIDATION = 0.1;

const isWithinUsers = ({ kind }: SplitRule): boolean => kind === 'leave-one-out' || kind === 'per-user';

/** How many of `rows` are held out: of all rows, or of one user's. */
function heldOutOf(rows: number, rule: SplitRule, fold: number): [validation: number, test: number] {
  if (rule.kind === 'leave-one-out') return rows >= LEAST_FOR_HOLDOUT ? [1, 1] : [0, 0];
  if (rule.kind === 'given') return [Math.round(FOLD_VALIDATION * rows), 0];
  if (rule.kind === 'kfold') {
    const test = Math.floor((rows * (fold + 1)) / rule.folds) - Math.floor((rows * fold) / rule.folds);
    return [Math.round(FOLD_VALIDATION * (rows - test)), test];
  }
  const [, validation, test] = rule.shares.map((share) => Math.round((rows * share) / 100));
  return rule.kind === 'per-user' && validation + test >= rows ? [0, 0] : [validation, test];
}

/** How many rows each part will get. Refuses a split that cannot be made. */
export function splitSizes(
  { interactions, userIds }: DatasetData,
  { split }: Protocol,
  fold = 0,
): Record<Part, number> {
  const rule = parseSplit(split);
  const rows = interactions.user.length;
  if (rule.kind === 'temporal' && !interactions.time) {
    throw new InputError(
      'A temporal split needs times, and this dataset has none. Use a random or leave-one-out split.',
    );
  }
  if (rule.kind === 'given' && !interactions.part) {
    throw new InputError(
      'The split "given" needs a training file with a test file beside it, and this dataset has none.',
    );
  }
  const groups = isWithinUsers(rule) ? tally(interactions.user, userIds.length) : [rows];
  const given = rule.kind === 'given' && tally(interactions.part!, PARTS.length);
  const heldOut = given
    ? [[given[1] || heldOutOf(given[0], rule, fold)[0], given[2]]]
    : Array.from(groups, (size) => heldOutOf(size, rule, fold));
  const [validation, test] = [0, 1].map((part) => sum(heldOut.map((counts) => counts[part])));
  const sizes = { training: rows - validation - test, validation, test };
  const empty = PARTS.find((part) => sizes[part] <= 0);
  if (empty) {
    const otherwise = given ? 'Use another split.' : 'Give it a larger share.';
    const advice = rule.kind === 'leave-one-out' ? `No user has ${LEAST_FOR_HOLDOUT} interactions.` : otherwise;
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

/** Each user's rows, oldest first. */
function rowsByUser({ interactions, userIds }: DatasetData, seed: number): Sparse {
  const [byUser, earlier] = [positionsByKey(interactions.user, userIds.length), chronology(interactions, seed)];
  for (let user = 0; user < userIds.length; user++) rowOf(byUser, user).sort(earlier);
  return byUser;
}

/** Each row's place in `PARTS`. */
export function assignParts(data: DatasetData, protocol: Protocol, fold = 0, byUser?: Sparse): Uint8Array {
  splitSizes(data, protocol, fold);
  const { interactions } = data;
  const [rule, rows, random] = [
    parseSplit(protocol.split),
    interactions.user.length,
    new Random(protocol.splitSeed, 'split'),
  ];

  const partOf = rule.kind === 'given' ? new Uint8Array(interactions.part!) : new Uint8Array(rows);
  /** The last rows test, and those before them validate. A fold first turns the order until its rows come last. */
  const holdOut = (order: Int32Array): void => {
    const [validation, test] = heldOutOf(order.length, rule, fold);
    const end = rule.kind === 'kfold' ? Math.floor((order.length * (fold + 1)) / rule.folds) : order.length;
    for (let back = 1; back <= validation + test; back++) partOf[order.at(end - back)!] = back <= test ? 2 : 1;
  };
  if (rule.kind === 'given') {
    if (!partOf.includes(1)) holdOut(random.shuffle(positionsWhere(rows, (row) => partOf[row] === 0)));
  } else if (isWithinUsers(rule)) {
    byUser ??= rowsByUser(data, protocol.splitSeed);
    for (let user = 0; user < data.userIds.length; user++) {
      holdOut(rule.kind === 'per-user' ? random.shuffle(rowOf(byUser, user).slice()) : rowOf(byUser, user));
    }
  } else {
    holdOut(
      rule.kind === 'temporal'
        ? range(rows).sort(chronology(interactions, protocol.splitSeed))
        : random.shuffle(range(rows)),
    );
  }
  return partOf;
}

export function makeSplit(data: DatasetData, protocol: Protocol, fold = 0): Split {
  const byUser = rowsByUser(data, protocol.splitSeed);
  const partOf = assignParts(data, protocol, fold, byUser);
  const part = (code: number): Sparse => filterEntries(byUser, (entry) => partOf[byUser.columns[entry]] === code);
  return { training: part(0), validation: part(1), test: part(2) };
}

/** Each user's items in one part. */
export function itemsOf({ interactions }: DatasetData, { offsets, columns }: Sparse): Sparse {
  return { offsets, columns: select(interactions.item, columns) };
}

/** A user's tag shows that they know the item, so it counts only where that pair is a training row. */
function visibleContent({ content, itemIds }: DatasetData, history: Sparse): Sparse {
  const own = content.author.some((author) => author !== NO_AUTHOR) ? sortedDistinct(history) : history;
  const rows = positionsWhere(
    content.item.length,
    (row) => content.author[row] === NO_AUTHOR || hasSorted(rowOf(own, content.author[row]), content.item[row]),
  );
  const given = fromEntries(select(content.item, rows), select(content.token, rows), itemIds.length);
  const tokens = sortedDistinct(given);
  for (let item = 0; item < itemIds.length; item++) {
    if (rowLength(tokens, item) < 2) continue;
    const times = Map.groupBy(rowOf(given, item), (token) => token);
    rowOf(tokens, item).sort((a, b) => times.get(b)!.length - times.get(a)!.length || a - b);
  }
  return tokens;
}

export function trainingView(data: DatasetData, training: Sparse, protocol: Protocol): TrainingView {
  const [users, items] = [data.userIds.length, data.itemIds.length];
  const history = itemsOf(data, training);
  const { rating, time } = data.interactions;
  const { kind } = parseSplit(protocol.split);
  const start = time ? training.columns.reduce((first, row) => Math.min(first, time[row]), Infinity) : 0;
  return {
    users,
    items,
    tokens: data.tokenNames.length,
    history,
    ratings: rating && selectFloats(rating, training.columns),
    times: time && floats(training.columns.length, (row) => time[training.columns[row]] - start),
    raters: tally(history.columns, items),
    trust: fromEntries(data.links.truster, data.links.trustee, users),
    content: visibleContent(data, history),
    heldOut: kind === 'temporal' ? 'latest' : kind === 'leave-one-out' ? 'last of each user' : 'random',
    narrowed: (keeps) => trainingView(data, filterEntries(training, keeps), protocol),
  };
}
