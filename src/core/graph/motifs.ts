// The three motif channels of Yu et al. 2021, with F the undirected links and X the training matrix.
import { HUB, productRows, strongest } from './products';
import { undirected } from './proximity';
import { CHANNELS, type ChannelName } from './channels';
import { rowCount, rowOf, transpose, type Sparse } from './sparse';

export type Motifs = Record<ChannelName, Required<Sparse>>;
export type Partners = Record<ChannelName, ReturnType<typeof strongest>>;

export function byChannel<Value>(valueOf: (channel: ChannelName, place: number) => Value): Record<ChannelName, Value> {
  return Object.fromEntries(CHANNELS.map((name, place) => [name, valueOf(name, place)])) as Record<ChannelName, Value>;
}

/** Gives a user's `most` strongest partners in each channel, weighted by the triangles that they share. */
export function partnerFinder(trust: Sparse, history: Sparse, items: number): (user: number, most: number) => Partners {
  const [friends, users] = [undirected(trust), rowCount(history)];
  const [sharedItems, sharedFriends] = [
    productRows(history, transpose(history, items), users, HUB),
    productRows(friends, friends, users, HUB),
  ];
  const isFriend = new Uint8Array(users);
  return (user, most) => {
    const [{ columns, counts }, own] = [sharedItems(user), rowOf(friends, user)];
    const triangles = sharedFriends(user).counts;
    for (const friend of [user, ...own]) isFriend[friend] = 1;
    const partners = {
      // (FF) ∘ F: triangles of trust.
      social: strongest(own, (friend) => triangles[friend], most, user),
      // (XXᵀ) ∘ F: friends who share items.
      joint: strongest(own, (friend) => counts[friend], most, user),
      // XXᵀ − (XXᵀ) ∘ F: strangers who share more than one item.
      purchase: strongest(columns, (other) => (counts[other] > 1 && !isFriend[other] ? counts[other] : 0), most, user),
    };
    for (const friend of [user, ...own]) isFriend[friend] = 0;
    return partners;
  };
}

export function findMotifs(trust: Sparse, history: Sparse, items: number, most: number): Motifs {
  const partnersOf = partnerFinder(trust, history, items);
  const lists = byChannel(() => ({ offsets: [0], columns: [] as number[], weights: [] as number[] }));
  for (let user = 0; user < rowCount(history); user++) {
    const partners = partnersOf(user, most);
    for (const name of CHANNELS) {
      const { offsets, columns, weights } = lists[name];
      for (const { column, value } of partners[name]) weights[columns.push(column) - 1] = value;
      offsets.push(columns.length);
    }
  }
  return byChannel((name) => {
    const { offsets, columns, weights } = lists[name];
    return {
      offsets: Int32Array.from(offsets),
      columns: Int32Array.from(columns),
      weights: Float32Array.from(weights),
    };
  });
}
