// What the social network adds to a user in UPS, UPS-A and UPSI.
import * as tf from '@tensorflow/tfjs-core';
import { floats, range } from '../../arrays';
import { ops } from '../../engine/backends';
import type { Embedding } from '../../engine/embedding';
import { Dense } from '../../engine/layers';
import { column, pick, type Rows } from '../../engine/operations/contract';
import { averaging, entryRows, fromRows, rowLength, rowOf, selectRows, type Sparse } from '../../graph/sparse';
import { scramble } from '../../random';
import type { ModelContext } from '../contract';
import { embedNetwork } from '../shared/network-embedding';
import type { FriendSettings, PreferenceSettings } from './settings';

export type Parts = Record<string, tf.Tensor2D>;

/** Parts that depend on the candidate, for pairs of a user (a position among those given) and an item query. */
export type Attend = (userOf: Int32Array, queries: Rows) => Parts;

export interface Influence {
  partNames: string[];
  /** The parts that are the same for every candidate, each [users, dim], and a way to get the others. */
  ofUsers(users: Int32Array): { parts: Parts; attend?: Attend };
  /** What `attend` needs of the items v. */
  queries?(v: tf.Tensor2D): tf.Tensor2D;
}

/** u: started by DNE-APP, then trained on. */
async function userVectors({ view, parameters, derive }: ModelContext, dim: number): Promise<Embedding> {
  const { trust } = view;
  const start = await derive('network embedding', [trust.offsets, trust.columns, dim], () => embedNetwork(trust, dim));
  return parameters.embedding('users', [view.users, dim], start);
}

/** The most active users whom each user trusts. Ties go by a hash, not by id. */
function friendsOf({ view }: ModelContext, { friends, activeOnly, window }: FriendSettings): Sparse {
  const activity = (user: number): number => rowLength(view.history, user);
  return fromRows(view.users, (user) =>
    rowOf(view.trust, user)
      .filter((friend) => !activeOnly || activity(friend) >= window)
      .sort((a, b) => activity(b) - activity(a) || scramble(a) - scramble(b))
      .subarray(0, friends),
  );
}

export function noInfluence(): Influence {
  return { partNames: [], ofUsers: () => ({ parts: {} }) };
}

export async function ownVector(context: ModelContext, { dim }: PreferenceSettings): Promise<Influence> {
  const vectors = await userVectors(context, dim);
  return { partNames: ['own'], ofUsers: (users) => ({ parts: { own: vectors.rows(users) } }) };
}

export async function meanOfFriends(context: ModelContext, settings: FriendSettings): Promise<Influence> {
  const vectors = await userVectors(context, settings.dim);
  const friends = averaging(friendsOf(context, settings));
  return {
    partNames: ['own', 'friends'],
    ofUsers: (users) => ({ parts: { own: vectors.rows(users), friends: vectors.sums(selectRows(friends, users)) } }),
  };
}

/** PASR, Eq. 5–6: attention over the user's own features and over their friends, both for one candidate. */
export async function attentionOnFriends(context: ModelContext, settings: FriendSettings): Promise<Influence> {
  const { view, parameters } = context;
  const { dim, window } = settings;
  const vectors = await userVectors(context, dim);
  const allFriends = friendsOf(context, settings);
  const relate = new Dense(parameters, 'relation', { friend: dim, activity: 1 }, dim, { activation: 'relu' });
  const relateUser = new Dense(parameters, 'relation', { user: dim, window: 1 }, dim, { bias: false });
  const [au, ar, af, av] = ['au', 'ar', 'af', 'av'].map((name) => new Dense(parameters, name, { x: dim }, dim));
  const vector = parameters.matrix('a', [dim, 1]);

  const ofUsers: Influence['ofUsers'] = (users) => {
    const { offsets, columns: friends } = selectRows(allFriends, users);
    const trusterOf = entryRows(offsets);
    const [u, f] = [vectors.rows(users), vectors.rows(friends)];
    const activity = column(floats(friends.length, (i) => Math.log1p(rowLength(view.history, friends[i]))));
    const own = relateUser.apply({ user: u, window: tf.fill([users.length, 1], Math.log1p(window)) });
    const relations = relate.apply({ friend: f, activity }, pick(own, trusterOf)); // Eq. 5

    const fromUser = au.apply({ x: u });
    const meanRelation = ops.spmm(averaging({ offsets, columns: range(friends.length) }), relations);
    const aspects = ar.apply({ x: meanRelation }, fromUser);
    const keys = af.apply({ x: f }, ops.multiply(pick(fromUser, trusterOf), relations));
    const scaled = tf.mul<tf.Tensor2D>(u, dim);

    // Eq. 6
    const attend: Attend = (userOf, queries) => {
      const alpha1 = ops.softmax(ops.affine({ addends: [pick(aspects, userOf), queries], activation: 'relu' }));
      return {
        own: ops.multiply(alpha1, pick(scaled, userOf)),
        friends: ops.attend({ queries, keys, values: f, vector, offsets, segmentOf: userOf }),
      };
    };
    return { parts: {}, attend };
  };
  return { partNames: ['own', 'friends'], ofUsers, queries: (v) => av.apply({ x: v }) };
}
