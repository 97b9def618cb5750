// A trained run's recommendations for one user, and why it makes them.
import { indexOfId } from '../data/dataset';
import { InputError } from '../errors';
import { rowLength, rowOf } from '../graph/sparse';
import { NOTHING, type Omission } from '../models/probe';
import { Recent } from '../recent';
import { Orderer, type Ordering } from './ordering';
import { reasonsFor } from './reasons';
import { sentenceOf } from './sentence';
import { topicsOf, type Topics } from './topics';
import type { Trained } from './trained';
import { requireTop, type Asked, type Explanation, type Placed, type Recommendations } from './types';

interface Question {
  user: number;
  omission: Omission;
  ordering: Ordering;
  /** In a what-if. */
  unedited?: Ordering;
}

export class Advisor {
  readonly orderer: Orderer;
  private readonly orderings = new Recent<Promise<Ordering>>(4);
  private topics?: Promise<Topics>;

  constructor(readonly trained: Trained) {
    this.orderer = new Orderer(trained);
  }

  async recommend(asked: Asked): Promise<Recommendations> {
    const { data, view, split, test, validation, scorer, info, task } = this.trained;
    const question = await this.pose(asked);
    const { user, ordering } = question;
    const read = await scorer.probe?.reads(user, NOTHING);
    const [readFriends, readItems] = [new Set(read?.friends), new Set(read?.items)];
    const ratingAt = (row: number): number | null =>
      data.interactions.rating ? +data.interactions.rating[row].toPrecision(7) : null;
    const heldOut = await this.place(question, [...rowOf(test, user)]);
    return {
      model: info,
      task,
      user: asked.user,
      without: { friends: asked.without?.friends ?? [], items: asked.without?.items ?? [] },
      history: Array.from(rowOf(view.history, user), (item, i) => ({
        ...this.named(item),
        rating: ratingAt(rowOf(split.training, user)[i]),
        isRead: readItems.has(item),
      })).reverse(),
      // A model that ignores direction also reads those who trust the user.
      friends: [...new Set([...readFriends, ...rowOf(view.trust, user)])].map((friend) => ({
        friend: data.userIds[friend],
        interactions: rowLength(view.history, friend),
        isRead: readFriends.has(friend),
      })),
      items: await this.place(question, ordering.top(asked.top)),
      heldOut: heldOut
        .map((placed, i) => ({ ...placed, rating: ratingAt(rowOf(split.test, user)[i]) }))
        .sort((a, b) => a.rank - b.rank),
      candidates: view.items - rowLength(view.history, user) - rowLength(validation, user),
      shortlist: scorer.shortlist ?? null,
    };
  }

  /** Of any items, recommended or not. */
  async explain(asked: Asked, ids: string[]): Promise<Explanation[]> {
    const { data, view } = this.trained;
    const question = await this.pose(asked);
    const { user, omission, ordering } = question;
    const items = ids.map((id) => indexOfId(data, 'item', id));
    const known = items.findIndex((item) => !ordering.has(item));
    if (known >= 0)
      throw new InputError(
        `User ${asked.user} has item ${ids[known]} in a training or validation row, so it is not ranked.`,
      );
    const reasons = await reasonsFor(
      this.trained,
      await (this.topics ??= topicsOf(this.trained)),
      user,
      omission,
      Int32Array.from(items),
    );
    return (await this.place(question, items)).map((placed, i) => {
      const explanation = { ...placed, ...reasons[i] };
      return { ...explanation, sentence: sentenceOf(explanation, rowLength(view.trust, user) > 0) };
    });
  }

  /** Each friend's attention for one item, or its mean over the user's top 10. Undefined for a model without attention. */
  async attentionOn(user: number, item?: number): Promise<Map<number, number> | undefined> {
    const { probe } = this.trained.scorer;
    const each = await probe?.attention?.(
      user,
      NOTHING,
      Int32Array.from(item === undefined ? (await this.ordering(user, NOTHING)).top(10) : [item]),
    );
    const means = new Map<number, number>();
    for (const { friends } of each ?? [])
      for (const [friend, weight] of friends) means.set(friend, (means.get(friend) ?? 0) + weight / each!.length);
    return each && means;
  }

  ordering(user: number, omission: Omission): Promise<Ordering> {
    return this.orderings.get(JSON.stringify([user, [...omission.friends], [...omission.items]]), () =>
      this.orderer.order(user, omission),
    );
  }

  named(item: number): Pick<Placed, 'item' | 'title'> {
    return { item: this.trained.data.itemIds[item], title: this.trained.data.titles[item] };
  }

  private async pose({ user: id, top, without: { friends = [], items = [] } = {} }: Asked): Promise<Question> {
    requireTop(top);
    const { data, view } = this.trained;
    const user = indexOfId(data, 'user', id);
    const omission = {
      friends: new Set(friends.map((friend) => indexOfId(data, 'user', friend))),
      items: new Set(items.map((item) => indexOfId(data, 'item', item))),
    };
    const isLinked = (other: number): boolean =>
      rowOf(view.trust, user).includes(other) || rowOf(view.trust, other).includes(user);
    const stranger = [...omission.friends].find((friend) => !isLinked(friend));
    if (stranger !== undefined) throw new InputError(`User ${data.userIds[stranger]} has no link with user ${id}.`);
    const unseen = [...omission.items].find((item) => !rowOf(view.history, user).includes(item));
    if (unseen !== undefined)
      throw new InputError(`Item ${data.itemIds[unseen]} is not in the training rows of user ${id}.`);
    const unedited = await this.ordering(user, NOTHING);
    if (friends.length + items.length === 0) return { user, omission, ordering: unedited };
    return { user, omission, ordering: await this.ordering(user, omission), unedited };
  }

  private async place({ user, omission, ordering, unedited }: Question, items: number[]): Promise<Placed[]> {
    if (items.length === 0) return [];
    const [scores, tested] = [
      await this.orderer.scores(user, omission, Int32Array.from(items)),
      new Set(rowOf(this.trained.test, user)),
    ];
    const [ranks, ranksBefore] = [ordering.ranksOf(items), unedited?.ranksOf(items)];
    return items.map((item, i) => ({
      ...this.named(item),
      score: scores[i],
      rank: ranks[i],
      rankBefore: ranksBefore?.[i],
      isHit: tested.has(item),
    }));
  }
}
