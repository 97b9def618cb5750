// Ranks held-out items against all items, exactly as far as any metric looks.
import * as tf from '@tensorflow/tfjs-core';
import { Distinct, range, select, tally } from '../arrays';
import { ops } from '../engine/backends';
import { fromRows, rowOf, selectRows, type Sparse } from '../graph/sparse';
import type { Scorer } from '../models/contract';
import { CUTOFFS, type Ranks } from './metrics';
import { inBlocks, requireFinite } from './scores';

/** Scored against all items at once, so that each item's vector is fetched for many users. */
const BLOCK_USERS = 48;
/** Users who go through the items together, and the items that they meet first. */
const [SCAN_USERS, FIRST_ITEMS] = [2048, 128];
const DEEPEST = Math.max(...CUTOFFS);

export interface FullRanking {
  users: Int32Array;
  /** By user: the items to rank, and those that are no rivals. */
  heldOut: Sparse;
  known: Sparse[];
  standIns: Int32Array;
  /** By item. Any order gives the same metrics, but strong rivals first settle a rank soonest. */
  strength: Int32Array;
  /** Filled in for the rows of `users`. */
  ranks: Ranks;
  onProgress?: (fraction: number) => Promise<void>;
}

/** For some users, in places among the items that are scored. */
function listsOf(
  { heldOut, known }: FullRanking,
  users: Int32Array,
  placeOf: Int32Array,
): Record<'entries' | 'excluded', Sparse> & { rows: Int32Array } {
  const asPlaces = ({ offsets, columns }: Sparse): Sparse => ({ offsets, columns: select(placeOf, columns) });
  return {
    entries: asPlaces(selectRows(heldOut, users)),
    excluded: asPlaces(fromRows(users.length, (i) => known.flatMap((items) => [...rowOf(items, users[i])]))),
    rows: fromRows(users.length, (i) => rowOf(heldOut, users[i]).map((_, place) => heldOut.offsets[users[i]] + place))
      .columns,
  };
}

async function rankAtOnce(ranking: FullRanking, scoreAll: Required<Scorer>['scoreAll']): Promise<void> {
  const { users: everyone, standIns, ranks, onProgress } = ranking;
  const size = Math.max(BLOCK_USERS, Math.floor(2 ** 19 / standIns.length));
  for (let first = 0; first < everyone.length; first += size) {
    const users = everyone.subarray(first, first + size);
    const [scores, { rows, ...lists }] = [await scoreAll(users), listsOf(ranking, users, standIns)];
    const counted = tf.tidy(() => ops.countRivals({ scores, ...lists }));
    const counts = await counted.data<'float32'>();
    tf.dispose([scores, counted]);
    rows.forEach((row, i) => ([ranks.above[row], ranks.tied[row]] = counts.subarray(2 * i, 2 * i + 2)));
    // Only NaN fails to tie with itself.
    requireFinite(Float32Array.from(rows, (row) => 1 / ranks.tied[row]));
    await onProgress?.((first + users.length) / everyone.length);
  }
}

/**
 * For a score that costs too much for all pairs. An item with `DEEPEST` rivals above it adds nothing to any metric, so a
 * user meets further items only while one of theirs has fewer.
 */
async function rankByScanning(ranking: FullRanking, scorer: Scorer): Promise<void> {
  const { users: everyone, heldOut, standIns, strength, ranks, onProgress } = ranking;
  const distinct = new Distinct(standIns.length);
  for (const item of range(standIns.length).sort((a, b) => strength[b] - strength[a])) distinct.placeOf(standIns[item]);
  const placeOf = standIns.map((standIn) => distinct.placeOf(standIn));
  const scanned = distinct.drain();
  const copies = tally(placeOf, scanned.length);

  for (let first = 0; first < everyone.length; first += SCAN_USERS) {
    const users = everyone.subarray(first, first + SCAN_USERS);
    const { entries, excluded, rows } = listsOf(ranking, users, placeOf);
    const own = requireFinite(await scorer.score(users, { ...entries, columns: select(scanned, entries.columns) }));
    for (let i = 0; i < users.length; i++) rowOf(excluded, i).sort();
    const [passed, isOpen] = [excluded.offsets.slice(), (row: number): boolean => ranks.above[row] < DEEPEST];

    /** Counts user i's rivals among the places from `start`. */
    const meet = (i: number, start: number, scores: Float32Array): void => {
      const rivals = copies.slice(start, start + scores.length);
      for (; passed[i] < excluded.offsets[i + 1] && excluded.columns[passed[i]] < start + scores.length; passed[i]++)
        rivals[excluded.columns[passed[i]] - start]--;
      for (let entry = entries.offsets[i]; entry < entries.offsets[i + 1]; entry++) {
        if (!isOpen(rows[entry])) continue;
        const [score, place] = [own[entry], entries.columns[entry] - start];
        let [above, tied] = [0, 0];
        for (let j = 0; j < scores.length; j++) {
          if (j === place || scores[j] === score) tied += rivals[j];
          else if (scores[j] > score) above += rivals[j];
        }
        ranks.above[rows[entry]] += above;
        ranks.tied[rows[entry]] += tied;
      }
    };

    let open = range(users.length);
    for (let start = 0, width = FIRST_ITEMS; start < scanned.length && open.length > 0;) {
      const items = scanned.subarray(start, start + width);
      for (const block of inBlocks(open, () => items.length)) {
        const candidates = fromRows(block.length, () => items);
        const scores = requireFinite(await scorer.score(select(users, block), candidates));
        block.forEach((i, k) => meet(i, start, scores.subarray(k * items.length, (k + 1) * items.length)));
      }
      open = open.filter((i) => rowOf({ ...entries, columns: rows }, i).some(isOpen));
      [start, width] = [start + items.length, Math.min(2 * width, scorer.itemsAtOnce ?? Infinity)];
      await onProgress?.((first + (users.length * start) / scanned.length) / everyone.length);
    }
  }
  for (const user of everyone) {
    for (let row = heldOut.offsets[user]; row < heldOut.offsets[user + 1]; row++) ranks.tied[row] ||= 1;
  }
}

/** Absent if the scorer has none, or one that only approximates its scores. */
export const exactScoreAll = ({ scoreAll, shortlist }: Scorer): Scorer['scoreAll'] =>
  shortlist ? undefined : scoreAll;

/** Past the deepest cut-off, a rank may be counted only in part. */
export function rankAmongAll(ranking: FullRanking, scorer: Scorer): Promise<void> {
  const scoreAll = exactScoreAll(scorer);
  return scoreAll ? rankAtOnce(ranking, scoreAll) : rankByScanning(ranking, scorer);
}
