import { labelOf, type Explanation, type PartName } from './types';

/** Less than this is no difference at the two decimals that are shown. */
export const NEGLIGIBLE = 0.005;

const REASONS: Record<Exclude<PartName, 'baseline'>, string> = {
  items: "the user's history",
  own: "the user's own learned vector",
  friends: "the user's friends",
  hyperedges: "the user's hyperedges",
  habits: 'how the user tends to rate',
  recency: 'when it is chosen',
  coRating: 'users with the same items',
  content: "its likeness to the user's items",
  friendChoices: "what the user's friends chose",
  secondHop: 'what friends of friends chose',
  embedding: 'the embedding',
  item: 'its own popularity or bias',
};

export const formatEffect = (value: number): string =>
  `${value <= -NEGLIGIBLE / 10 ? '−' : '+'}${Math.abs(value).toFixed(3)}`;

function onFriends({ friends: [first], friendsEffect }: Omit<Explanation, 'sentence'>, hasFriends: boolean): string {
  if (friendsEffect === null)
    return hasFriends ? 'this score reads no friend directly' : 'the user has no friends to draw on';
  if (Math.abs(friendsEffect) < NEGLIGIBLE) return 'friends made no difference';
  if (friendsEffect < 0) return `it gains ${(-friendsEffect).toFixed(2)} without friends`;
  return `it loses ${friendsEffect.toFixed(2)} without friends${first.effect >= NEGLIGIBLE ? `, of whom user ${first.friend} helps most` : ''}`;
}

export function sentenceOf(explanation: Omit<Explanation, 'sentence'>, hasFriends: boolean): string {
  const { parts, rank, pastItems } = explanation;
  const reasons = (Object.keys(REASONS) as (keyof typeof REASONS)[]).map((name) => ({
    name,
    value: parts?.[name] ?? 0,
  }));
  const lead = reasons.reduce((total, { value }) => total + value, 0);
  const [main] = reasons.sort((a, b) => Math.sign(lead) * (b.value - a.value));
  const stands = `${labelOf(explanation)} ranks ${rank.toLocaleString('en-US')}`;
  const why = parts
    ? `${stands}, ${lead >= 0 ? 'lifted' : 'held down'} mostly by ${REASONS[main.name]} (${formatEffect(main.value)})`
    : stands;
  const past = pastItems[0]?.effect >= NEGLIGIBLE ? `of past items, ${labelOf(pastItems[0])} helps most` : '';
  const nothing = !parts && pastItems.length === 0 && explanation.friendsEffect === null;
  if (nothing) return `${stands}; once trained, this score reads neither friends nor past items.`;
  return `${[why, past, onFriends(explanation, hasFriends)].filter(Boolean).join('; ')}.`;
}
