// The words by which files and columns say what they hold.
import { parse } from 'node:path';

const WORDS = {
  user: 'user uid member customer reviewer reader rater listener',
  item: 'item iid movie film product artist book song track business isbn asin',
  rating: 'rating score star rate overall movierating itemrating userrating ratingvalue',
  count: 'weight count play playcount value',
  time: 'timestamp time date datetime unixtime ts ratedat createdat ratingdate reviewdate',
  truster: 'truster trustor source src from follower user1 usera sourceuser fromuser',
  trustee: 'trustee target dst to followee followed friend user2 userb targetuser touser',
  trust: 'trust trustvalue sign',
  title: 'title name',
  token: 'genre category categories tag type actor director cast',
  id: 'id',
};

export type Role = keyof typeof WORDS;

const ROLE_OF_WORD = new Map(
  Object.entries(WORDS).flatMap(([role, words]) => words.split(' ').map((word) => [word, role as Role])),
);

/** Ignores case, punctuation, a plural, and an "id" at the end. */
function knownWord(name: string): string | undefined {
  const word = name.toLowerCase().replace(/[^a-z\d]/g, '');
  return [word, word.replace(/s$/, ''), word.replace(/ids?$/, '')].find((form) => ROLE_OF_WORD.has(form));
}

export function roleOfName(name: string): Role | undefined {
  return ROLE_OF_WORD.get(knownWord(name) ?? '');
}

/** What a column of content tokens holds, by its name or else its file's. */
export function tokenKind(path: string, columnName = ''): string {
  return knownWord([columnName, ...wordsOfFile(path)].find((name) => roleOfName(name) === 'token') ?? 'category')!;
}

export function wordsOfFile(path: string): string[] {
  const spaced = parse(path).name.replace(/(?<=[a-z])(?=[A-Z])/g, ' ');
  return spaced.toLowerCase().match(/[a-z]+/g) ?? [];
}

export const FILE_WORDS = {
  links: /^(trust(network)?|friend(ship)?|social|link|edge|network|follow(er)?|relation)s?$/,
  interactions: /^(rating|interaction|review|event|play)s?$/,
  prose: /^(readme|licen[cs]e|notes?|changelog|citation)$/,
};
