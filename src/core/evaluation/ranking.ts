// Ranks held-out items against sampled negatives and against all items.
import { Distinct, range, tally } from '../arrays';
import type { DatasetData } from '../data/dataset';
import { itemsOf, type Split } from '../data/split';
import { UnseenItems } from '../data/unseen';
import { InputError } from '../errors';
import { fromEntries, fromRows, rowLength, rowOf, type Sparse } from '../graph/sparse';
import type { Scorer } from '../models/contract';
import { Random } from '../random';
import { SAMPLED_NEGATIVES, type Ranks } from './metrics';

/** Pairs handed to a scorer at once: many, so that it can share work, but a bounded amount of memory. */
const BLOCK_PAIRS = 2 ** 19;
const LIST = 1 + SAMPLED_NEGATIVES;
const NO_CANDIDATE = -1;

/** Some users' sampled lists. `places` holds LIST positions in the candidates for each row, the held-out item first. */
interface SampledBlock {
  users: Int32Array;
  candidates: Sparse;
  places: Int32Array;
}

async function scoresOf(scorer: Scorer, users: Int32Array, candidates: Sparse): Promise<Float32Array> {
  const scores = await scorer.score(users, candidates);
  // Nothing compares above NaN, so it would pass for a perfect rank.
  if (!scores.every(Number.isFinite)) throw new InputError('The scores are no longer finite numbers. Lower lr.');
  return scores;
}

/** Runs of users whose pairs fill about one block. */
function* inBlocks(users: Int32Array, pairsOf: (user: number) => number): Generator<Int32Array> {
  for (let first = 0, end = 0; first < users.length; first = end) {
    for (let pairs = 0; end < users.length && pairs < BLOCK_PAIRS; end++) pairs += pairsOf(users[end]);
    yield users.subarray(first, end);
  }
}

/** Ranks one part's rows, in the order of `heldOut`. Items that share a stand-in are scored once for each user. */
export class Ranker {
  readonly heldOut: Sparse;
  private readonly users: Int32Array;
  private readonly unseen: UnseenItems;
  private readonly standIns: Int32Array;
  private sampledBlocks?: SampledBlock[];

  constructor(
    private readonly data: DatasetData,
    private readonly split: Split,
    private readonly part: 'validation' | 'test',
    private readonly splitSeed: number,
    standIns?: Int32Array,
  ) {
    const { interactions, userIds, itemIds } = data;
    this.heldOut = itemsOf(data, split[part]);
    this.users = range(userIds.length).filter((user) => rowLength(this.heldOut, user) > 0);
    this.unseen = new UnseenItems(fromEntries(interactions.user, interactions.item, userIds.length), itemIds.length);
    this.standIns = standIns ?? range(itemIds.length);
  }

  /** For each of a user's held-out rows. They depend on the split alone, so every model meets the same ones. */
  negatives(user: number): number[][] {
    const random = new Random(this.splitSeed, 'negatives', this.part, user);
    return Array.from(rowOf(this.heldOut, user), () => this.unseen.drawDistinct(user, SAMPLED_NEGATIVES, random));
  }

  /** About how many times as long as `sampled` it takes to rank against all items. */
  fullCost(): number {
    const scored = this.standIns.filter((standIn, item) => standIn === item).length;
    return (this.users.length * scored) / (LIST * this.heldOut.columns.length);
  }

  async sampled(scorer: Scorer): Promise<Ranks> {
    const ranks = this.blankRanks();
    // Validation comes round every epoch, so its lists are worth keeping.
    const blocks = this.part === 'validation' ? (this.sampledBlocks ??= [...this.sample()]) : this.sample();
    let row = 0;
    for (const { users, candidates, places } of blocks) {
      const scores = await scoresOf(scorer, users, candidates);
      for (let list = 0; list < places.length; list += LIST, row++) {
        const own = scores[places[list]];
        for (let i = list; i < list + LIST && places[i] !== NO_CANDIDATE; i++) {
          ranks.above[row] += Number(scores[places[i]] > own);
          ranks.tied[row] += Number(scores[places[i]] === own);
        }
      }
    }
    return ranks;
  }

  async full(scorer: Scorer, onProgress?: (fraction: number) => Promise<void>): Promise<Ranks> {
    const ranks = this.blankRanks();
    const distinct = new Distinct(this.standIns.length);
    const placeOf = this.standIns.map((standIn) => distinct.placeOf(standIn));
    const scored = distinct.drain();
    const copies = tally(placeOf, scored.length);
    const otherParts = [this.split.training, this.split[this.part === 'test' ? 'validation' : 'test']];
    const known = otherParts.map((part) => itemsOf(this.data, part));

    let done = 0;
    for (const users of inBlocks(this.users, () => scored.length)) {
      const scores = await scoresOf(
        scorer,
        users,
        fromRows(users.length, () => scored),
      );
      users.forEach((user, i) => {
        const own = scores.subarray(i * scored.length, (i + 1) * scored.length);
        const excluded = known.flatMap((items) => [...rowOf(items, user)]);
        for (const item of excluded) copies[placeOf[item]]--;
        for (let row = this.heldOut.offsets[user]; row < this.heldOut.offsets[user + 1]; row++) {
          const score = own[placeOf[this.heldOut.columns[row]]];
          let [above, tied] = [0, 0];
          for (let place = 0; place < own.length; place++) {
            above += Number(own[place] > score) * copies[place];
            if (own[place] === score) tied += copies[place];
          }
          [ranks.above[row], ranks.tied[row]] = [above, tied];
        }
        for (const item of excluded) copies[placeOf[item]]++;
      });
      await onProgress?.((done += users.length) / this.users.length);
    }
    return ranks;
  }

  private blankRanks(): Ranks {
    return { above: new Int32Array(this.heldOut.columns.length), tied: new Int32Array(this.heldOut.columns.length) };
  }

  private *sample(): Generator<SampledBlock> {
    const distinct = new Distinct(this.standIns.length);
    const { offsets, columns } = this.heldOut;
    for (const users of inBlocks(this.users, (user) => LIST * rowLength(this.heldOut, user))) {
      const firstRow = offsets[users[0]];
      const places = new Int32Array(LIST * (offsets[users.at(-1)! + 1] - firstRow)).fill(NO_CANDIDATE);
      let earlier = 0;
      const candidates = fromRows(users.length, (i) => {
        this.negatives(users[i]).forEach((negatives, list) => {
          const row = offsets[users[i]] + list;
          let next = LIST * (row - firstRow);
          for (const item of [columns[row], ...negatives])
            places[next++] = earlier + distinct.placeOf(this.standIns[item]);
        });
        const items = distinct.drain();
        earlier += items.length;
        return items;
      });
      yield { users, candidates, places };
    }
  }
}
