// The three motif channels of Yu et al. 2021, with F the undirected links and X the training matrix.
import { fromWeightedRows, maskedProduct, productRows, strongest } from './products';
import { undirected } from './proximity';
import { rowCount, rowOf, transpose, type Sparse } from './sparse';

export const CHANNELS = ['social', 'joint', 'purchase'] as const;
export type Motifs = Record<(typeof CHANNELS)[number], Required<Sparse>>;

/** Each user's `most` strongest partners in each channel, weighted by the triangles that they share. */
export function findMotifs(trust: Sparse, history: Sparse, items: number, most: number): Motifs {
  const [friends, users] = [undirected(trust), rowCount(history)];
  const shared = productRows(history, transpose(history, items), users);
  const friendOf = new Int32Array(users).fill(-1);
  const joint: ReturnType<typeof strongest>[] = [];
  // XXᵀ − (XXᵀ) ∘ F: strangers who share more than one item.
  const purchase = fromWeightedRows(users, (user) => {
    const { columns, counts } = shared(user);
    for (const friend of [user, ...rowOf(friends, user)]) friendOf[friend] = user;
    joint.push(strongest(rowOf(friends, user), (friend) => counts[friend], most, user));
    return strongest(
      columns,
      (other) => (counts[other] > 1 && friendOf[other] !== user ? counts[other] : 0),
      most,
      user,
    );
  });
  return {
    // (FF) ∘ F: triangles of trust.
    social: maskedProduct(friends, friends, friends, most),
    // (XXᵀ) ∘ F: friends who share items.
    joint: fromWeightedRows(users, (user) => joint[user]),
    purchase,
  };
}
