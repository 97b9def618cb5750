// All of Blend's signals side by side, as the combiner's input.
import { floats, ints, select } from '../../arrays';
import { rowLength, rowOf, transpose, type Sparse } from '../../graph/sparse';
import type { Derive } from '../contract';
import { NOTHING, omits, type Omission } from '../probe';
import { affinity } from './affinity';
import { peers } from './peers';
import { recency } from './recency';
import { shrunkMean, type Evidence, type Person, type Signal } from './signal';
import { spectral } from './spectral';
import { standing } from './standing';

/** What one user's features are written by. Valid until the next is asked for. */
export interface Reader {
  /** Into rows of zeros, from row `first` on. */
  fill(items: Int32Array, features: Float32Array, first: number): void;
  /** In the rating task: what the biases predict, to which the combiner adds its score times `unit`. */
  baseOf(item: number): number;
}

export class Features {
  readonly columns: Signal['columns'];
  readonly unit: number;
  private readonly followers: Sparse;

  static async of(evidence: Evidence, dim: number, derive: Derive): Promise<Features> {
    const plain = [standing, recency, affinity, peers].flatMap((signals) => signals(evidence));
    return new Features(evidence, [...plain, await spectral(evidence, dim, derive)]);
  }

  private constructor(
    private readonly evidence: Evidence,
    private readonly signals: Signal[],
  ) {
    this.columns = signals.flatMap(({ columns }) => columns);
    this.unit = evidence.opinions?.unit ?? 1;
    this.followers = transpose(evidence.view.trust, evidence.view.users);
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

  reader(user: number, omission: Omission = NOTHING): Reader {
    const [person, { opinions }, width] = [this.person(user, omission), this.evidence, this.columns.length];
    const fills = this.signals.map((signal) => signal.of(person));
    const bias = omission.habits ? 0 : person.bias;
    return {
      fill: (items, features, first) => {
        let at = first * width;
        fills.forEach((fill, i) => {
          fill(items, features, at, width);
          at += this.signals[i].columns.length;
        });
      },
      baseOf: (item) => (opinions ? opinions.level + opinions.unit * (bias + opinions.ofItem[item]) : 0),
    };
  }
}
