import { Random } from '../random';

type Row = (string | number)[];

export function csv(header: string, rows: Row[]): string {
  return `${[header, ...rows.map((row) => row.join())].join('\n')}\n`;
}

/** Nothing but popularity can be learned here: choices, links and tags are independent of each other. */
export function randomFiles({ users = 120, items = 150, each = 10, seed = 0 } = {}): Record<string, string> {
  const random = new Random(seed, 'fixture');
  const repeat = (count: number, row: () => Row): Row[] => Array.from({ length: count }, row);
  const item = (): number => Math.floor(items * random.uniform() ** 2);
  const ratings = repeat(users * each, () => [
    random.below(users),
    item(),
    1 + random.below(5),
    1e9 + random.below(1e6),
  ]);
  const tags = ratings.filter(() => random.below(3) === 0).map((row) => [row[0], row[1], `t${random.below(8)}`]);
  return {
    'ratings.csv': csv('user,item,rating,timestamp', ratings),
    'trust.csv': csv(
      'truster,trustee',
      repeat(4 * users, () => [random.below(users), random.below(users)]),
    ),
    'tags.csv': csv('user,item,tag', tags),
  };
}

/**
 * Circles of friends that choose mostly from their own quarter of the items. A rating is high where a user's and an item's
 * leanings agree, which no bias explains.
 */
export function plantedFiles(): Record<string, string> {
  const [users, items, circles, random] = [240, 160, 4, new Random('planted')];
  const within = (user: number, count: number): number => (user % circles) + circles * random.below(count / circles);
  const ratings = Array.from({ length: 24 * users }, (_, i) => {
    const user = i % users;
    const item = random.below(4) > 0 ? within(user, items) : random.below(items);
    const userLean = (user >> 2) % 2 ? 1 : -1;
    const itemLean = (item >> 2) % 2 ? 1 : -1;
    return [user, item, Math.round(3 + 0.4 * userLean + 0.4 * itemLean + userLean * itemLean + 0.3 * random.normal())];
  });
  const links = Array.from({ length: 5 * users }, (_, i) => [i % users, (i % 8) + 8 * random.below(users / 8)]);
  return { 'ratings.csv': csv('user,item,rating', ratings), 'trust.csv': csv('truster,trustee', links) };
}
