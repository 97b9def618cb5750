// All of Blend's signals, measured on some training rows.
import { floats, groupByKey, ints, select } from '../../arrays';
import { entryRows, rowLength, rowOf, transpose, type Sparse } from '../../graph/sparse';
import type { Derive } from '../contract';
import { NOTHING, omits, type Omission } from '../probe';
import { affinity } from './affinity';
import { peers } from './peers';
import { periodsOf, recency } from './recency';
import { named, shrunkMean, type Column, type Evidence, type PairSignal, type Person, type Signal } from './signal';
import { BANDS, spectral, type Spectral } from './spectral';
import { standing } from './standing';

export interface Question {
  user: number;
  items: Int32Array;
  omission?: Omission;
}

export class Features {
  /** Those of pairs, of items, of users, and the embedding's. */
  readonly columns: Column[];
  /** In the rating task, the combiner's score is in this unit. */
  readonly unit: number;
  private readonly followers: Sparse;
  readonly ofPairs: PairSignal[];
  readonly ofItem: ((item: number) => number)[];
  readonly ofPerson: ((person: Person) => number)[];

  static async of(evidence: Evidence, dim: number, derive: Derive): Promise<Features> {
    const plain = [standing, recency, affinity, peers].flatMap((signals) => signals(evidence));
    return new Features(evidence, plain, await spectral(evidence, dim, derive));
  }

  private constructor(
    readonly evidence: Evidence,
    signals: Signal[],
    readonly embedding: Spectral,
  ) {
    const [ofItem, ofPerson] = [
      signals.filter((each) => 'ofItem' in each),
      signals.filter((each) => 'ofPerson' in each),
    ];
    this.ofPairs = signals.filter((each) => 'of' in each);
    this.ofItem = ofItem.flatMap((each) => each.ofItem);
    this.ofPerson = ofPerson.flatMap((each) => each.ofPerson);
    const plain = [...this.ofPairs, ...ofItem, ...ofPerson].flatMap(({ columns }) => columns);
    this.columns = [...plain, ...named('embedding', BANDS.length)];
    this.unit = evidence.opinions?.unit ?? 1;
    this.followers = transpose(evidence.view.trust, evidence.view.users);
  }

  /** Items with at most one training row have the same signals if that row and their content are alike. */
  standIns(): Int32Array {
    const { history, raters, content, items, times, ratings } = this.evidence.view;
    const [users, periods] = [entryRows(history.offsets), times && periodsOf(times)];
    const rowOfItem = new Int32Array(items).fill(-1);
    history.columns.forEach((item, row) => (rowOfItem[item] = row));
    const { groupOf, firsts } = groupByKey(items, (item) => {
      const row = rowOfItem[item];
      return raters[item] > 1 ? item : [users[row], periods?.[row], ratings?.[row], ...rowOf(content, item)].join();
    });
    return select(firsts, groupOf);
  }

  person(user: number, omission: Omission = NOTHING): Person {
    const { view, opinions } = this.evidence;
    const { history, trust } = view;
    const rows = ints(rowLength(history, user), (i) => history.offsets[user] + i).filter(
      (row) => !omits(omission, 'items', history.columns[row]),
    );
    const [trusted, followers] = [trust, this.followers].map((links) =>
      rowOf(links, user).filter((friend) => !omits(omission, 'friends', friend)),
    );
    const bias = opinions ? shrunkMean(rows.length, (i) => opinions.leanings[rows[i]], opinions.userL2) : 0;
    const residuals = opinions && floats(rows.length, (i) => opinions.leanings[rows[i]] - bias);
    return { user, rows, items: select(history.columns, rows), trusted, followers, bias, residuals };
  }

  /** In the rating task: what the biases predict. */
  baseOf({ user, items, omission }: Question): Float32Array {
    const { level, unit, ofItem } = this.evidence.opinions!;
    const bias = omission?.habits ? 0 : this.person(user, omission).bias;
    return floats(items.length, (i) => level + unit * (bias + ofItem[items[i]]));
  }
}
