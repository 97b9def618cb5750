// Large generated datasets, with skewed users and items in no order.
import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Random } from '../src/core/random';
import { freshFolder } from './programs';

const BLOCK = 100_000;

function writeRows(path: string, header: string, rows: number, rowAt: () => string): void {
  writeFileSync(path, `${header}\n`);
  for (let done = 0; done < rows; done += BLOCK) {
    appendFileSync(path, `${Array.from({ length: Math.min(BLOCK, rows - done) }, rowAt).join('\n')}\n`);
  }
}

/** A user for every 50 rows and an item for every 33. `asText` gives long ids and ISO times, which cost the most. */
export function generated(rows: number, { asText = false, links = 0 } = {}): string {
  const [random, folder] = [new Random('bench', rows), freshFolder()];
  const id = (prefix: string, count: number): string => {
    const number = Math.floor(count * random.uniform() ** 2);
    return asText ? prefix + (Math.imul(number, 0x9e3779b1) >>> 0).toString(36).padStart(13, 'X') : String(number);
  };
  const time = (seconds: number): string =>
    asText ? new Date(1000 * seconds).toISOString().replace('.000', '') : String(seconds);
  const user = (): string => id('A', rows / 50);
  writeRows(join(folder, 'ratings.csv'), 'user,item,rating,timestamp', rows, () =>
    [user(), id('B', 0.03 * rows), (1 + random.below(10)) / 2, time(1e9 + random.below(6e8))].join(),
  );
  if (links > 0) writeRows(join(folder, 'trust.csv'), 'truster,trustee', links, () => `${user()},${user()}`);
  return folder;
}

export interface Shape {
  users: number;
  items: number;
  rows: number;
  links: number;
  /** The rows of one user and of one item, and the links from one user and to another. */
  hub: number;
}

export const LARGEST: Shape = { users: 200_000, items: 300_000, rows: 1e7, links: 3e6, hub: 50_000 };

export const shrunk = (share: number): Shape =>
  Object.fromEntries(Object.entries(LARGEST).map(([key, count]) => [key, Math.round(share * count)])) as never;

const [CIRCLES, CATEGORIES] = [100, 30];

/** Exactly this shape. Activity and popularity are skewed, and half of a user's choices and links stay in their circle. */
export function socialData({ users, items, rows, links, hub }: Shape, folder = freshFolder()): string {
  const random = new Random('social', rows);
  const skewed = (count: number): number => Math.floor(count * random.uniform() ** 2);
  const near = (user: number, count: number): number =>
    random.below(2) ? skewed(count) : (user % CIRCLES) + CIRCLES * skewed(Math.floor(count / CIRCLES));
  /** Distinct pairs: the given ones, and then drawn ones. */
  function* pairs(count: number, given: (i: number) => number[] | undefined, loops: boolean): Generator<number[]> {
    const seen = Array.from({ length: users }, () => new Set<number>());
    for (let i = 0; ; i++) {
      const user = skewed(users);
      const [from, to] = given(i) ?? [user, near(user, count)];
      if (seen[from].has(to) || (!loops && from === to)) continue;
      seen[from].add(to);
      yield [from, to];
    }
  }
  const hubs = (i: number, count: number): number[] | undefined =>
    i < hub ? [0, count - 1 - i] : i < 2 * hub ? [users - 1 - (i - hub), 1] : undefined;
  const rated = pairs(items, (i) => (i < items ? [i % users, i] : hubs(i - items, items)), true);
  writeRows(join(folder, 'ratings.csv'), 'user,item,category,rating,timestamp', rows, () => {
    const [user, item] = rated.next().value as number[];
    return [
      user,
      item,
      item % CATEGORIES,
      1 + (user % 2) + (item % 2) + random.below(3),
      1e9 + random.below(6e8),
    ].join();
  });
  const linked = pairs(users, (i) => hubs(i, users), false);
  writeRows(join(folder, 'trust.csv'), 'truster,trustee', links, () => (linked.next().value as number[]).join());
  return folder;
}
