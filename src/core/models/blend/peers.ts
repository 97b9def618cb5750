// Who else has the item: co-raters, friends and their friends. Each column weighs the item's raters in its own way.
import { Distinct, floats, joined, select } from '../../arrays';
import { entryRows, fromRows, placeInSorted, positionsByKey, rowLength, rowOf } from '../../graph/sparse';
import type { Sparse } from '../../graph/sparse';
import { scramble } from '../../random';
import type { SignalName } from '../probe';
import {
  logCount,
  ofPeople,
  shrunkMean,
  type Evidence,
  type Fill,
  type PairSignal,
  type Person,
  type Signal,
} from './signal';

/** Keep a hub from making the work quadratic: of raters and of links a sample is read, and of items the latest. */
const [MOST_RATERS, MOST_LINKS, MOST_ITEMS] = [600, 300, 300];
/** A user's item counts half as much as one this many places later. */
const HALF_LIFE = 4;

const [WALK, COSINE, CLOSEST, LATEST, TRUSTED, FOLLOWING, SECOND_HOP] = [0, 1, 2, 3, 4, 5, 6];
const WEIGHTINGS: SignalName[] = [
  'coRating',
  'coRating',
  'coRating',
  'coRating',
  'friendChoices',
  'friendChoices',
  'secondHop',
];
const WIDTH = WEIGHTINGS.length;

function sampleOf(ids: Int32Array, most: number): Int32Array {
  return ids.length > most ? ids.filter((id) => scramble(id) / 2 ** 32 < most / ids.length) : ids;
}

class Peers implements PairSignal {
  readonly columns: SignalName[];
  /** Each item's raters in order, with their residuals, and a sample of them. */
  private readonly everyone: Sparse;
  private readonly sampled: Sparse;
  private readonly links: Sparse;
  /** By user: a weight for each column. */
  private readonly weights: Float32Array;
  private readonly touched: Distinct;
  private readonly isWeighed: Uint8Array;
  private readonly sums = new Float64Array(WIDTH);
  private readonly felt = new Float64Array(WIDTH);
  private weighed: Int32Array = new Int32Array();

  constructor(private readonly evidence: Evidence) {
    const { view, opinions } = evidence;
    const [rows, users] = [positionsByKey(view.history.columns, view.items), entryRows(view.history.offsets)];
    const asRaters = ({ offsets, columns }: Sparse): Sparse => ({
      offsets,
      columns: select(users, columns),
      weights: opinions && floats(columns.length, (i) => opinions.residuals[columns[i]]),
    });
    this.everyone = asRaters(rows);
    this.sampled = asRaters(fromRows(view.items, (item) => sampleOf(rowOf(rows, item), MOST_RATERS)));
    this.links = fromRows(view.users, (user) => sampleOf(rowOf(view.trust, user), MOST_LINKS));
    this.columns = opinions ? [...WEIGHTINGS, ...WEIGHTINGS] : WEIGHTINGS;
    this.weights = new Float32Array(view.users * WIDTH);
    [this.touched, this.isWeighed] = [new Distinct(view.users), new Uint8Array(view.users)];
  }

  of(person: Person): Fill {
    const { weights, isWeighed } = this;
    for (const user of this.weighed) {
      for (let j = 0; j < WIDTH; j++) weights[user * WIDTH + j] = 0;
      isWeighed[user] = 0;
    }
    this.weighCoRaters(person);
    this.weighFriends(person);
    this.weighed = this.touched.drain();
    const totals = new Float32Array(WIDTH);
    for (const user of this.weighed) {
      if (user === person.user) continue;
      isWeighed[user] = 1;
      for (let j = 0; j < WIDTH; j++) totals[j] += Math.abs(weights[user * WIDTH + j]);
    }
    // A column is the logarithm of the share of its weight that has the item, or of a count of friends.
    const scales = totals.map((total, j) => (j === TRUSTED || j === FOLLOWING ? 3 : total && 300 / total));
    return this.fill.bind(this, person, scales);
  }

  private weighCoRaters({ items, residuals }: Person): void {
    const { weights, touched, sampled } = this;
    const { raters, history } = this.evidence.view;
    for (let i = Math.max(items.length - MOST_ITEMS, 0); i < items.length; i++) {
      const [first, end] = [sampled.offsets[items[i]], sampled.offsets[items[i] + 1]];
      const [step, rarity] = [1 / (end - first), Math.sqrt(raters[items[i]]) / (end - first)];
      const lately = rarity * 2 ** ((i + 1 - items.length) / HALF_LIFE);
      for (let entry = first; entry < end; entry++) {
        const at = sampled.columns[entry] * WIDTH;
        touched.placeOf(sampled.columns[entry]);
        weights[at + WALK] += step;
        weights[at + COSINE] += rarity;
        weights[at + CLOSEST]++;
        // In rating, the last weighting is by agreement instead.
        weights[at + LATEST] += residuals ? residuals[i] * sampled.weights![entry] : lately;
      }
    }
    const coRaters = touched.drain();
    for (const user of coRaters) {
      const [at, root] = [user * WIDTH, Math.sqrt(rowLength(history, user))];
      const cosine = weights[at + CLOSEST] / root;
      if (residuals) weights[at + LATEST] /= weights[at + CLOSEST] + 10;
      else weights[at + LATEST] /= root;
      weights[at + WALK] /= root * root;
      weights[at + COSINE] /= root;
      weights[at + CLOSEST] = cosine * cosine * cosine * cosine;
      touched.placeOf(user);
    }
  }

  private weighFriends({ trusted, followers }: Person): void {
    const { weights, touched, links } = this;
    for (const user of joined(trusted, followers)) touched.placeOf(user);
    for (const user of trusted) weights[user * WIDTH + TRUSTED] = 1;
    for (const user of followers) weights[user * WIDTH + FOLLOWING] = 1;
    for (const friend of sampleOf(trusted, MOST_LINKS)) {
      const share = 1 / Math.sqrt(rowLength(links, friend));
      for (let entry = links.offsets[friend]; entry < links.offsets[friend + 1]; entry++) {
        touched.placeOf(links.columns[entry]);
        weights[links.columns[entry] * WIDTH + SECOND_HOP] += share;
      }
    }
  }

  /** Adds up the weights of an item's raters in `sums`, and in rating their weighted residuals in `felt`. */
  private gather(person: Person, item: number): boolean {
    const { weights, isWeighed, sums, felt, everyone } = this;
    const { offsets, columns, weights: residuals } = this.sampled;
    const first = offsets[item];
    const end = offsets[item + 1];
    let isReached = false;
    for (let entry = first; entry < end; entry++) {
      if (!isWeighed[columns[entry]]) continue;
      isReached = true;
      const from = columns[entry] * WIDTH;
      for (let j = 0; j < WIDTH; j++) sums[j] += Math.abs(weights[from + j]);
      if (residuals) for (let j = 0; j < WIDTH; j++) felt[j] += weights[from + j] * residuals[entry];
    }
    const raters = everyone.offsets[item + 1] - everyone.offsets[item];
    if (raters === end - first) return isReached;
    this.completeSample(person, item, raters / (end - first));
    return true;
  }

  private completeSample(person: Person, item: number, factor: number): void {
    const { sums, felt, everyone } = this;
    for (const totals of [sums, felt]) for (let j = 0; j < WIDTH; j++) totals[j] *= factor;
    // A sample of the raters would miss most friends, so they are looked up.
    [person.trusted, person.followers].forEach((friends, side) => {
      const [j, all] = [TRUSTED + side, rowOf(everyone, item)];
      sums[j] = felt[j] = 0;
      for (let i = 0, place; i < friends.length; i++) {
        if ((place = placeInSorted(all, friends[i])) < 0) continue;
        sums[j]++;
        felt[j] += everyone.weights?.[everyone.offsets[item] + place] ?? 0;
      }
    });
  }

  private fill(
    person: Person,
    scales: Float32Array,
    items: Int32Array,
    features: Float32Array,
    at: number,
    stride: number,
  ): void {
    const { sums, felt } = this;
    const isRating = this.columns.length > WIDTH;
    for (let i = 0; i < items.length; i++, at += stride) {
      if (!this.gather(person, items[i])) continue;
      for (let j = 0; j < WIDTH; j++) {
        if (sums[j] === 0) continue;
        features[at + j] = logCount(sums[j] * scales[j]);
        if (isRating) features[at + WIDTH + j] = (3 * felt[j] * scales[j]) / (sums[j] * scales[j] + 8);
        sums[j] = felt[j] = 0;
      }
    }
  }
}

export function peers(evidence: Evidence): Signal[] {
  const { opinions } = evidence;
  const friendsBias = ({ trusted }: Person): number =>
    3 * shrunkMean(trusted.length, (i) => opinions!.ofUser[trusted[i]], 3);
  return [
    new Peers(evidence),
    ofPeople('friendChoices', [
      ({ trusted }) => logCount(trusted.length),
      ({ followers }) => logCount(followers.length),
      ...(opinions ? [friendsBias] : []),
    ]),
  ];
}
