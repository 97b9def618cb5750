import type { Tensor2D } from '@tensorflow/tfjs-core';
import { Distinct, floats, groupByKey, select } from '../../arrays';
import type { TrainingView } from '../../data/split';
import { ops } from '../../engine/backends';
import type { Embedding } from '../../engine/embedding';
import { Dense } from '../../engine/layers';
import { pick } from '../../engine/operations/contract';
import { fromRows, rowOf, selectRows, transpose, type Sparse } from '../../graph/sparse';
import type { ModelContext } from '../contract';
import { commonTokens } from '../shared/content';
import { fitTopics } from '../shared/topics';
import type { PreferenceSettings } from './settings';

/** Token embeddings summed for one item. */
const MOST_TOKENS = 5;

/** An item's words are its tokens and, if it has enough of them, its raters. */
export function documentsOf({ items, tokens, history, raters, content }: TrainingView, leastRaters: number): Sparse {
  const ratersOf = transpose(history, items);
  return fromRows(items, (item) => [
    ...rowOf(content, item),
    ...(raters[item] >= leastRaters ? rowOf(ratersOf, item).map((user) => tokens + user) : []),
  ]);
}

/** v = θW + Σ token embeddings + id embedding. Items with few raters share one id, so many share a whole profile. */
export class ItemFeatures {
  /** Each item's profile, and each profile's first item. */
  readonly profileOf: Int32Array;
  readonly firstItems: Int32Array;
  /** θ [profiles, dim] */
  readonly topics: Tensor2D;
  private readonly bags: Sparse;
  private readonly table: Embedding;
  private readonly fromTopics: Dense<'topics'>;
  private readonly distinct: Distinct;

  static async create(context: ModelContext, settings: PreferenceSettings): Promise<ItemFeatures> {
    const documents = documentsOf(context.view, settings.raters);
    const inputs = [documents.offsets, documents.columns, settings.dim];
    return new ItemFeatures(
      context,
      settings,
      await context.derive('topics', inputs, async () => (await fitTopics(documents, settings.dim)).theta),
    );
  }

  private constructor(
    { view, parameters }: ModelContext,
    { dim, raters: least }: PreferenceSettings,
    theta: Float32Array,
  ) {
    const { items, tokens, raters, content } = view;
    const hasOwnId = (item: number): boolean => raters[item] >= least;
    const profiles = groupByKey(items, (item) =>
      hasOwnId(item) ? item : `${raters[item]} ${rowOf(content, item).join()}`,
    );
    [this.profileOf, this.firstItems] = [profiles.groupOf, profiles.firsts];
    const count = this.firstItems.length;

    // The table holds the tokens, then the shared id, then the others.
    const common = commonTokens(view, MOST_TOKENS);
    let lastId = tokens;
    this.bags = fromRows(count, (profile) => {
      const item = this.firstItems[profile];
      return [hasOwnId(item) ? ++lastId : tokens, ...rowOf(common, item)];
    });
    const [token, id] = [parameters.normal(0.1), parameters.normal(0.01)];
    this.table = parameters.embedding('items', [lastId + 1, dim], (i) => (i < tokens * dim ? token() : id()));
    const topics = floats(count * dim, (i) => theta[this.firstItems[Math.floor(i / dim)] * dim + (i % dim)]);
    this.topics = parameters.fixed('topics', [count, dim], topics);
    this.fromTopics = new Dense(parameters, 'features', { topics: dim }, dim, { bias: false });
    this.distinct = new Distinct(count);
  }

  /** v for each list of items. A profile is computed once, however often it occurs. */
  vectors(...lists: Int32Array[]): Tensor2D[] {
    const places = lists.map((items) => select(this.profileOf, items).map((profile) => this.distinct.placeOf(profile)));
    const profiles = this.distinct.drain();
    const topics = ops.gather(pick(this.topics, profiles));
    const v = this.fromTopics.apply({ topics }, this.table.sums(selectRows(this.bags, profiles)));
    return places.map((index) => ops.gather(pick(v, index)));
  }
}
