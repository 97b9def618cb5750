// ConsisRec's step, which HGATH takes over: keep the neighbours nearest to a query, and pool them by relational attention.
import type { Tensor2D } from '@tensorflow/tfjs-core';
import { Distinct, ints, joined, range, select } from '../../arrays';
import type { TrainingView } from '../../data/split';
import { ops } from '../../engine/backends';
import { Dense } from '../../engine/layers';
import { pick, type Picked } from '../../engine/operations/contract';
import { nearestWeights } from '../../engine/operations/plain';
import { scrambled, type Edges } from '../../graph/edges';
import { mostAlike } from '../../graph/products';
import {
  entryRows,
  filterEntries,
  offsetsOf,
  rowCount,
  rowLength,
  rowLengths,
  selectRows,
  transpose,
  type Sparse,
} from '../../graph/sparse';
import type { ModelContext } from '../contract';
import { ratingLevels } from './content';
import { attentionPool, plus, whole } from './math';
import type { Pass } from './pass';

/** One user's rare items form a clique, so an item keeps only this many links. */
const MOST_ITEM_LINKS = 20;

/** Links between items of at least `least` raters whose raters have a Jaccard similarity above ½. */
export function itemLinks({ view, derive }: ModelContext, least: number): Promise<Sparse> {
  const { history, raters, items } = view;
  return derive('item links', [history.offsets, history.columns, items, least], () => {
    const common = filterEntries(history, (row) => raters[history.columns[row]] >= least);
    return mostAlike(
      transpose(common, items),
      common,
      MOST_ITEM_LINKS,
      (i, j, shared) => shared / (raters[i] + raters[j] - shared) - 1 / 2,
    );
  });
}

/** Users, then items. Its relations are each rating level, then the social links, then the item links. */
export interface RelationGraph extends Edges {
  relations: Uint8Array;
  kinds: number;
  users: number;
}

export function relationGraph(view: TrainingView, social: Sparse, alike: Sparse): RelationGraph {
  const { users, items, history, raters } = view;
  const { values, ofRow } = ratingLevels(view);
  const [rated, links] = [history.columns.length, social.columns.length];
  const ends = (ofRows: Int32Array[], ofLinks: Int32Array, ofAlike: Int32Array, itemsFirst: boolean): Int32Array => {
    const all = joined(...ofRows, ofLinks, ofAlike);
    for (let i = itemsFirst ? 0 : rated, end = i + rated; i < end; i++) all[i] += users;
    for (let i = 2 * rated + links; i < all.length; i++) all[i] += users;
    return all;
  };
  const [rater, linked] = [entryRows(history.offsets), entryRows(alike.offsets)];
  // The links of an item with one rater name that rater's other items, so they are hidden with that row.
  const soleRow = new Int32Array(items).fill(-1);
  history.columns.forEach((item, row) => raters[item] === 1 && (soleRow[item] = row));

  // Each row from both ends, then the social links, then the item links.
  const { offsets, columns, origins } = scrambled(
    ends([rater, history.columns], entryRows(social.offsets), linked, false),
    ends([history.columns, rater], social.columns, alike.columns, true),
    users + items,
  );
  const relations = new Uint8Array(origins.length);
  const rows = origins.map((origin, entry) => {
    const link = origin - 2 * rated;
    relations[entry] = link < 0 ? ofRow[origin % rated] : values.length + Number(link >= links);
    return link < 0 ? origin % rated : link < links ? -1 : soleRow[linked[link - links]];
  });
  return {
    offsets,
    columns,
    rows,
    relations,
    firstItem: users,
    kinds: values.length + 2,
    users,
  };
}

export interface ConsistencyRules {
  dim: number;
  neighbours: number;
  /** How many of a node's neighbours are kept. */
  quota: (degree: number) => number;
  squared: boolean;
  /** The vectors of some nodes. */
  vectors: (nodes: Int32Array, pass: Pass) => Required<Picked>;
}

/** One end of some pairs: its distinct nodes' vectors, each pair's place among them, and each pair's pooled neighbours. */
export interface End {
  own: Tensor2D;
  places?: Int32Array;
  pooled: Tensor2D;
  /** Each pair's neighbours, and their attention as a column: zero unless kept. */
  weigh?: () => [Sparse, Tensor2D];
}

/** Some nodes' vectors, their neighbours as rows of the same source, and each neighbour's logit and node. */
interface Around {
  own: Required<Picked>;
  neighbours: Sparse;
  logits: Tensor2D;
  nodes: Int32Array;
}

export class Consistency {
  /** Each node's row among the vectors of all nodes. No weight changes it. */
  private rowOfNode?: Int32Array;
  private readonly relations: Tensor2D;
  private readonly attention: Dense<'node' | 'relation'>;
  private readonly distinct: Distinct;

  constructor(
    { parameters }: ModelContext,
    private readonly graph: RelationGraph,
    private readonly rules: ConsistencyRules,
  ) {
    const { dim } = rules;
    this.relations = parameters.matrix('relations', [graph.kinds, dim], parameters.normal(0.1));
    this.attention = new Dense(parameters, 'attention', { node: dim, relation: dim }, 1, { bias: false });
    this.distinct = new Distinct(graph.offsets.length);
  }

  /** `queries` gets the two ends' vectors, and gives each pair's query for the user's side and for the item's. */
  pairs(
    pass: Pass,
    users: Int32Array,
    items: Int32Array,
    queries: (user: Picked, item: Picked) => Tensor2D[],
  ): [user: End, item: End] {
    const ends = [this.distinct.of(users), this.distinct.of(items.map((item) => this.graph.users + item))];
    const { own, nodes, ...around } = this[pass.isEvaluation ? 'lookedUp' : 'around'](
      pass,
      joined(ends[0].values, ends[1].values),
    );
    const quotas = rowLengths(around.neighbours).map(this.rules.quota);
    const firsts = [0, ends[0].values.length];
    const [user, item] = ends.map(({ values, places }, end) => {
      const index = own.index.subarray(firsts[end], firsts[end] + values.length);
      return { own: whole(pick(own.source, index)), places };
    });
    const asked = queries(pick(user.own, user.places), pick(item.own, item.places));
    const pooled = (end: number): Pick<End, 'pooled' | 'weigh'> => {
      const segmentOf = ints(users.length, (pair) => firsts[end] + ends[end].places[pair]);
      const choice = { queries: asked[end], quotas, squared: this.rules.squared, seed: pass.batch?.random.uint32() };
      const pooling = { ...around, ...choice, values: own.source, segmentOf };
      const weigh = (): [Sparse, Tensor2D] => {
        const [, weights] = nearestWeights(pooling, ops);
        return [selectRows({ ...around.neighbours, columns: nodes }, segmentOf), weights];
      };
      return { pooled: ops.poolNearest(pooling), weigh };
    };
    return [
      { ...user, ...pooled(0) },
      { ...item, ...pooled(1) },
    ];
  }

  /** With every neighbour kept, which needs no query. */
  alone(pass: Pass, side: 'users' | 'items', ids: Int32Array): End {
    const { own, neighbours, logits } = this.around(
      pass,
      side === 'users' ? ids : ids.map((item) => this.graph.users + item),
    );
    return { own: whole(own), pooled: attentionPool(neighbours, logits, own.source) };
  }

  /** Evaluation takes each node's first neighbours, and works out every node's vector and logit once. */
  private lookedUp(pass: Pass, nodes: Int32Array): Around {
    const { offsets: starts, columns: targets, relations: kinds } = this.graph;
    const [source, ofNodes, ofRelations] = pass.remember('nodes', () => {
      const all = this.rules.vectors(range(rowCount(this.graph)), pass);
      this.rowOfNode = all.index;
      return [all.source, ...this.logitsOf(all.source)];
    });
    const rowOfNode = this.rowOfNode!;
    const offsets = offsetsOf(
      ints(nodes.length, (i) => Math.min(rowLength(this.graph, nodes[i]), this.rules.neighbours)),
    );
    const [neighbours, places, relations] = [0, 1, 2].map(() => new Int32Array(offsets[nodes.length]));
    for (let i = 0, at = 0; i < nodes.length; i++) {
      for (let entry = starts[nodes[i]]; at < offsets[i + 1]; entry++, at++) {
        places[at] = rowOfNode[(neighbours[at] = targets[entry])];
        relations[at] = kinds[entry];
      }
    }
    return {
      own: { source, index: select(rowOfNode, nodes) },
      neighbours: { offsets, columns: places },
      logits: plus(pick(ofNodes, places), pick(ofRelations, relations)),
      nodes: neighbours,
    };
  }

  /** The two terms of a neighbour's logit: by row of `source`, and by relation. */
  private logitsOf(source: Tensor2D): Tensor2D[] {
    return [this.attention.project({ node: source }), this.attention.project({ relation: this.relations })];
  }

  private around(pass: Pass, nodes: Int32Array): Around {
    const { offsets, columns, entries } = pass.neighbours(this.graph, nodes, this.rules.neighbours);
    const { source, index } = this.rules.vectors(joined(nodes, columns), pass);
    const places = index.subarray(nodes.length);
    const [ofNodes, ofRelations] = this.logitsOf(source);
    const logits = plus(pick(ofNodes, places), pick(ofRelations, select(this.graph.relations, entries)));
    return {
      own: { source, index: index.subarray(0, nodes.length) },
      neighbours: { offsets, columns: places },
      logits,
      nodes: columns,
    };
  }
}
