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
