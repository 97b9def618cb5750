// Measures what a score rests on, by removing each thing and scoring again with the model itself.
import { ints, joined } from '../arrays';
import { CHANNELS } from '../graph/channels';
import { rowOf } from '../graph/sparse';
import type { Input, Omission, Probe } from '../models/probe';
import { Random } from '../random';
import { coalitions, partsOf } from './parts';
import type { Topics } from './topics';
import type { Trained } from './trained';
import type { Explanation, Placed } from './types';

export type Reasons = Omit<Explanation, keyof Placed | 'sentence'>;

/** Each removal runs the model once. */
const MOST_REMOVED = 60;
/** The parts are measured from the mean score of this many items. */
const SAMPLE = 64;
const MOST_HYPEREDGES = 8;

const NO_REASONS: Reasons = {
  parts: null,
  friends: [],
  pastItems: [],
  topics: [],
  hyperedges: [],
  friendsEffect: null,
  unmeasured: 0,
};

function alsoWithout(omission: Omission, input: Input, ids: number[]): Omission {
  return omission[input] === 'all' ? omission : { ...omission, [input]: new Set([...omission[input], ...ids]) };
}

const strongestFirst = <Entry extends { effect: number }>(entries: Entry[]): Entry[] =>
  entries.sort((a, b) => b.effect - a.effect);

async function hyperedgesOf(
  { data }: Trained,
  probe: Probe,
  user: number,
  omission: Omission,
  items: Int32Array,
): Promise<Reasons['hyperedges'][]> {
  const hypergraphs = await probe.hypergraphs?.();
  const parts = await hypergraphs?.partsOf(user, omission, items);
  return Array.from(items, (_, i) => {
    const all = CHANNELS.flatMap((channel) => {
      if (!hypergraphs || !parts) return [];
      const [{ offsets, weights }, centres] = [
        hypergraphs.memberships[channel],
        rowOf(hypergraphs.memberships[channel], user),
      ];
      // A hyperedge of the user alone brings in nobody.
      return Array.from(centres, (centre, place) => {
        const attention = weights[offsets[user] + place];
        return rowOf(hypergraphs.members[channel], centre).length > 1
          ? [{ channel, centre: data.userIds[centre], attention, share: attention * parts[channel][i] }]
          : [];
      }).flat();
    });
    return all.sort((a, b) => Math.abs(b.share) - Math.abs(a.share)).slice(0, MOST_HYPEREDGES);
  });
}

export async function reasonsFor(
  trained: Trained,
  topics: Topics,
  user: number,
  omission: Omission,
  items: Int32Array,
): Promise<Reasons[]> {
  const { scorer, data, view } = trained;
  const { probe } = scorer;
  if (!probe || items.length === 0) return Array.from(items, () => NO_REASONS);
  const read = await probe.reads(user, omission);
  const [isRead, history] = [new Set(read.items), [...rowOf(view.history, user)]];
  const [friends, past] = [
    read.friends.slice(0, MOST_REMOVED),
    history.filter((item) => isRead.has(item)).slice(-MOST_REMOVED),
  ];
  const groups = probe.sources ? [...Map.groupBy(past, (item) => topics.of[item])].filter(([topic]) => topic >= 0) : [];

  const removals = [
    ...friends.map((friend) => alsoWithout(omission, 'friends', [friend])),
    ...past.map((item) => alsoWithout(omission, 'items', [item])),
    ...groups.map(([, members]) => alsoWithout(omission, 'items', members)),
    { ...omission, friends: 'all' as const },
  ];
  const [whole, ...scores] = await probe.score(user, [omission, ...removals], items);
  const random = new Random('average item');
  const sample = ints(SAMPLE, () => random.below(view.items));
  const bySources =
    probe.sources && (await probe.score(user, coalitions(probe.sources, omission), joined(items, sample)));
  const attention = await probe.attention?.(user, omission, items);
  const hyperedges = await hyperedgesOf(trained, probe, user, omission, items);
  const attendsToItems = attention?.some((each) => each.items.size > 0);

  return Array.from(items, (item, i): Reasons => {
    const effectOf = (removal: number): number => whole[i] - scores[removal][i];
    return {
      parts: bySources
        ? partsOf(
            probe.sources!,
            bySources.map((row) => row[i]),
            bySources.map((row) => row.subarray(items.length)),
          )
        : null,
      friends: strongestFirst(
        friends.map((friend, f) => ({
          friend: data.userIds[friend],
          effect: effectOf(f),
          attention: attention ? (attention[i].friends.get(friend) ?? 0) : null,
          hasItem: rowOf(view.history, friend).includes(item),
        })),
      ),
      pastItems: strongestFirst(
        past.map((own, p) => ({
          item: data.itemIds[own],
          title: data.titles[own],
          effect: effectOf(friends.length + p),
          attention: attendsToItems ? (attention![i].items.get(own) ?? 0) : null,
        })),
      ),
      topics: strongestFirst(
        groups.map(([topic, members], g) => ({
          topic: topics.label(topic),
          effect: effectOf(friends.length + past.length + g),
          items: members.map((own) => data.itemIds[own]),
        })),
      ),
      hyperedges: hyperedges[i],
      friendsEffect: friends.length > 0 ? effectOf(removals.length - 1) : null,
      unmeasured: read.friends.length + read.items.length - friends.length - past.length,
    };
  });
}
