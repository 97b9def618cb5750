// How each task scores a model on held-out rows.
import { countWhere, extent, range, select, selectFloats } from '../arrays';
import type { DatasetData } from '../data/dataset';
import type { Protocol } from '../data/protocol';
import { itemsOf, type Split } from '../data/split';
import { entryRows, fromEntries, rowCount, rowLength, type Sparse } from '../graph/sparse';
import type { Model, Scorer } from '../models/contract';
import { Random } from '../random';
import { exactScoreAll } from './full-ranking';
import type { UserResults } from './metrics';
import { Ranker, unseenItemsOf } from './ranking';
import { requireFinite } from './scores';

/** Ranking a row scores a hundred pairs. More rows than this would slow each epoch and pick the same one. */
const MOST_VALIDATION_LISTS = 20_000;
/** For the estimate of the time left: about this share of all pairs is scored before every rank is settled. */
const SCANNED_SHARE = 0.2;

export interface Judge {
  /** Enough for the stopping metric. */
  validate(scorer: Scorer): Promise<UserResults>;
  test(scorer: Scorer, onProgress: (fraction: number) => Promise<void>): Promise<UserResults>;
  validationPairs: number;
  /** About how many times as long as `validate` the test takes. */
  testCost(scorer: Scorer): number;
}

function thinned(rows: Sparse, most: number, random: Random): Sparse {
  const kept = random.shuffle(range(rows.columns.length)).subarray(0, most).sort();
  return fromEntries(select(entryRows(rows.offsets), kept), select(rows.columns, kept), rowCount(rows));
}

function rankingJudge(
  data: DatasetData,
  split: Split,
  { splitSeed: seed, fullUsers }: Protocol,
  { standIns }: Model,
): Judge {
  const rows = thinned(split.validation, MOST_VALIDATION_LISTS, new Random(seed, 'validation'));
  const unseen = unseenItemsOf(data);
  const validation = new Ranker(data, { ...split, validation: rows }, 'validation', seed, standIns, unseen);
  const test = new Ranker(data, split, 'test', seed, standIns, unseen);
  const users = countWhere(rowCount(split.test), (user) => rowLength(split.test, user) > 0);
  const items = countWhere(data.itemIds.length, (item) => (standIns?.[item] ?? item) === item);
  const scanned = SCANNED_SHARE * Math.min(users, fullUsers ?? users) * items;
  return {
    validate: async (scorer) => ({ heldOut: validation.heldOut, sampled99: await validation.sampled(scorer) }),
    test: async (scorer, onProgress) => ({
      heldOut: test.heldOut,
      sampled99: await test.sampled(scorer),
      full: await test.full(scorer, onProgress, fullUsers),
    }),
    validationPairs: validation.sampledPairs,
    testCost: (scorer) => (test.sampledPairs + (exactScoreAll(scorer) ? 0 : scanned)) / validation.sampledPairs,
  };
}

function ratingJudge(data: DatasetData, split: Split): Judge {
  const ratings = data.interactions.rating!;
  const [least, most] = extent(selectFloats(ratings, split.training.columns));
  const errorsOn = async (rows: Sparse, scorer: Scorer): Promise<UserResults> => {
    const heldOut = itemsOf(data, rows);
    const predicted = requireFinite(await scorer.score(range(rowCount(rows)), heldOut));
    const errors = predicted.map((value, i) => Math.min(Math.max(value, least), most) - ratings[rows.columns[i]]);
    return { heldOut, errors };
  };
  return {
    validate: (scorer) => errorsOn(split.validation, scorer),
    test: (scorer) => errorsOn(split.test, scorer),
    validationPairs: split.validation.columns.length,
    testCost: () => split.test.columns.length / split.validation.columns.length,
  };
}

export function judgeFor(data: DatasetData, split: Split, protocol: Protocol, model: Model): Judge {
  return protocol.task === 'rating' ? ratingJudge(data, split) : rankingJudge(data, split, protocol, model);
}
