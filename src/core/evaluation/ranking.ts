// Ranks held-out items against sampled negatives and against all items.
import { Distinct, range, tally } from '../arrays';
import type { DatasetData } from '../data/dataset';
import { itemsOf, type Split } from '../data/split';
import { UnseenItems } from '../data/unseen';
import { fromEntries, fromRows, rowLength, rowOf, type Sparse } from '../graph/sparse';
import type { Scorer } from '../models/contract';
import { Random } from '../random';
import { rankAmongAll } from './full-ranking';
import { SAMPLED_NEGATIVES, type Ranks } from './metrics';
import { inBlocks, requireFinite } from './scores';

const LIST = 1 + SAMPLED_NEGATIVES;
const NO_CANDIDATE = -1;

/** Some users' sampled lists. `places` holds LIST positions in the candidates for each row, the held-out item first. */
interface SampledBlock {
  users: Int32Array;
  candidates: Sparse;
  places: Int32Array;
}

export function unseenItemsOf({ interactions, userIds, itemIds }: DatasetData): UnseenItems {
  return new UnseenItems(fromEntries(interactions.user, interactions.item, userIds.length), itemIds.length);
}

/** Ranks one part's rows, in the order of `heldOut`. Items that share a stand-in are scored once for each user. */
export class Ranker {
  readonly heldOut: Sparse;
  private readonly users: Int32Array;
  private sampledBlocks?: SampledBlock[];

  constructor(
    private readonly data: DatasetData,
    private readonly split: Split,
    private readonly part: 'validation' | 'test',
    private readonly splitSeed: number,
    private readonly standIns = range(data.itemIds.length),
    private readonly unseen = unseenItemsOf(data),
  ) {
    this.heldOut = itemsOf(data, split[part]);
    this.users = range(data.userIds.length).filter((user) => rowLength(this.heldOut, user) > 0);
  }

  /** For each of a user's held-out rows. They depend on the split alone, so every model meets the same ones. */
  negatives(user: number): Int32Array[] {
    const random = new Random(this.splitSeed, 'negatives', this.part, user);
    return Array.from(rowOf(this.heldOut, user), () => this.unseen.drawDistinct(user, SAMPLED_NEGATIVES, random));
  }

  get sampledPairs(): number {
    return LIST * this.heldOut.columns.length;
  }

  async sampled(scorer: Scorer): Promise<Ranks> {
    const ranks = this.blankRanks();
    // Validation comes round every epoch, so its lists are worth keeping.
    const blocks = this.part === 'validation' ? (this.sampledBlocks ??= [...this.sample()]) : this.sample();
    let row = 0;
    for (const { users, candidates, places } of blocks) {
      const scores = requireFinite(await scorer.score(users, candidates));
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

  /** With `mostUsers`, only a seeded sample of the users is ranked. */
  async full(scorer: Scorer, onProgress?: (fraction: number) => Promise<void>, mostUsers?: number): Promise<Ranks> {
    const { data, split, heldOut, standIns } = this;
    const ranks = this.blankRanks();
    const users = new Random(this.splitSeed, 'ranked users').shuffle(this.users.slice()).subarray(0, mostUsers).sort();
    const known = [split.training, split[this.part === 'test' ? 'validation' : 'test']].map((part) =>
      itemsOf(data, part),
    );
    const strength = tally(known[0].columns, standIns.length);
    await rankAmongAll({ users, heldOut, known, standIns, strength, ranks, onProgress }, scorer);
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
          places[next++] = earlier + distinct.placeOf(this.standIns[columns[row]]);
          for (let k = 0; k < negatives.length; k++)
            places[next++] = earlier + distinct.placeOf(this.standIns[negatives[k]]);
        });
        const items = distinct.drain();
        earlier += items.length;
        return items;
      });
      yield { users, candidates, places };
    }
  }
}
