// All items in the order of one user's scores.
import { Distinct, range, select, selectFloats } from '../arrays';
import { fromRows, rowOf } from '../graph/sparse';
import type { Omission } from '../models/probe';
import { scramble } from '../random';
import type { Trained } from './trained';

const NO_CANDIDATE = -Infinity;

/** Ties go by a hash, since ids often follow popularity or time. */
const before = (scores: ArrayLike<number>, a: number, b: number): number =>
  scores[b] - scores[a] || scramble(a) - scramble(b);

function bestOf(scores: Float32Array, count: number): number[] {
  let [kept, last] = [[] as number[], -1];
  const cut = (): void => {
    kept = kept.sort((a, b) => before(scores, a, b)).slice(0, count);
    if (kept.length === count) last = kept[count - 1];
  };
  for (let item = 0; item < scores.length; item++) {
    if (scores[item] === NO_CANDIDATE || (last >= 0 && (scores[item] < scores[last] || before(scores, item, last) > 0)))
      continue;
    if (kept.push(item) === 2 * count) cut();
  }
  cut();
  return kept;
}

export class Ordering {
  /** `scores` has one for each item. Those of a shortlist stand above all others, in its order. */
  constructor(
    private readonly scores: Float32Array,
    private readonly shortlist: number[] = [],
  ) {}

  top(count: number): number[] {
    if (count <= this.shortlist.length) return this.shortlist.slice(0, count);
    return [...new Set([...this.shortlist, ...bestOf(this.scores, count)])].slice(0, count);
  }

  has(item: number): boolean {
    return this.scores[item] !== NO_CANDIDATE;
  }

  /** In one pass over all items, however many are asked for. */
  ranksOf(items: number[]): number[] {
    const { scores, shortlist } = this;
    const sorted = items.filter((item) => !shortlist.includes(item)).sort((a, b) => before(scores, a, b));
    const levels = selectFloats(scores, sorted);
    const lowest = levels.at(-1) ?? Infinity;
    // How many items come just before each of those asked for.
    const gaps = new Int32Array(sorted.length + 1);
    for (let other = 0; other < scores.length; other++) {
      const score = scores[other];
      if (score < lowest) continue;
      let low = 0;
      for (let high = sorted.length; low < high;) {
        const middle = (low + high) >> 1;
        if (score > levels[middle] || (score === levels[middle] && before(scores, other, sorted[middle]) < 0))
          high = middle;
        else low = middle + 1;
      }
      gaps[low]++;
    }
    let ahead = 0;
    const ranks = new Map(sorted.map((item, i) => [item, 1 + (ahead += gaps[i])]));
    return items.map((item) => ranks.get(item) ?? 1 + shortlist.indexOf(item));
  }
}

export class Orderer {
  /** The items that are scored, and each item's place among them. */
  private readonly distinct: { values: Int32Array; places: Int32Array };

  constructor(private readonly trained: Trained) {
    const { items } = trained.view;
    this.distinct = new Distinct(items).of(trained.model.standIns ?? range(items));
  }

  async scores(user: number, omission: Omission, items: Int32Array): Promise<Float32Array> {
    const { scorer } = this.trained;
    if (scorer.probe) return (await scorer.probe.score(user, [omission], items))[0];
    return scorer.score(
      Int32Array.of(user),
      fromRows(1, () => items),
    );
  }

  /** `rough` saves scoring all items again where the caller has done so for many users at once. */
  async order(user: number, omission: Omission, rough?: Float32Array): Promise<Ordering> {
    const { scorer, view, validation } = this.trained;
    const { values, places } = this.distinct;
    const all =
      rough ??
      (await scorer.probe?.rough?.(user, omission)) ??
      selectFloats(await this.scores(user, omission, values), places);
    for (const part of [view.history, validation]) for (const item of rowOf(part, user)) all[item] = NO_CANDIDATE;
    if (!scorer.shortlist) return new Ordering(all);

    // Items that tie with the first one left out stay out too.
    const best = bestOf(all, scorer.shortlist + 1);
    const chosen = Int32Array.from(best).filter((item) => all[item] > (all[best[scorer.shortlist!]] ?? NO_CANDIDATE));
    const exact = await this.scores(user, omission, chosen);
    const order = range(chosen.length).sort((a, b) => exact[b] - exact[a] || scramble(chosen[a]) - scramble(chosen[b]));
    return new Ordering(all, [...select(chosen, order)]);
  }
}
