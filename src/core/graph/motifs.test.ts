import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { itemLinks } from '../models/shared/consistency';
import { findMotifs } from './motifs';
import { HUB } from './products';
import { fromRows, rowOf } from './sparse';

const [USERS, ITEMS] = [8, 6];
const subsets = (size) => fc.array(fc.uniqueArray(fc.nat(size - 1)), { minLength: USERS, maxLength: USERS });
const sparse = (rows) => fromRows(rows.length, (row) => rows[row]);
const everyone = [...Array(USERS).keys()];

test('motifs equal their dense definitions, and a cap keeps the strongest', () => {
  const property = fc.property(
    subsets(USERS),
    subsets(ITEMS),
    fc.integer({ min: 1, max: USERS }),
    (trusted, rated, most) => {
      const trust = trusted.map((friends, user) => friends.filter((friend) => friend !== user));
      const f = (u, v) => Number(trust[u].includes(v) || trust[v].includes(u));
      const shared = (u, v) => (u === v ? 0 : rated[u].filter((item) => rated[v].includes(item)).length);
      const definitions = {
        social: (u, v) => f(u, v) * everyone.filter((w) => f(u, w) && f(w, v)).length,
        joint: (u, v) => f(u, v) * shared(u, v),
        purchase: (u, v) => (!f(u, v) && shared(u, v) > 1 ? shared(u, v) : 0),
      };
      for (const [name, matrix] of Object.entries(findMotifs(sparse(trust), sparse(rated), ITEMS, most))) {
        for (const u of everyone) {
          const weights = [...matrix.weights.subarray(matrix.offsets[u], matrix.offsets[u + 1])];
          expect(weights).toEqual(Array.from(rowOf(matrix, u), (v) => definitions[name](u, v)));
          expect(weights).toEqual(
            everyone
              .map((v) => definitions[name](u, v))
              .filter(Boolean)
              .sort((a, b) => b - a)
              .slice(0, most),
          );
        }
      }
    },
  );
  fc.assert(property, { seed: 1 });
});

test('items are linked above a Jaccard similarity of one half, if they have enough raters', async () => {
  // Items 0 and 1 share 2 of 3 raters, 0 and 2 share 2 of 4, and 3 and 4 have the same lone rater.
  const view = {
    history: sparse([
      [0, 1, 2],
      [0, 1],
      [0, 2],
      [2, 3, 4],
    ]),
    raters: Int32Array.of(3, 2, 3, 1, 1),
    items: 5,
  };
  const linksAt = async (least) => {
    const links = await itemLinks({ view, derive: async (_name, _inputs, compute) => compute() }, least);
    return [0, 1, 2, 3, 4].map((item) => [...rowOf(links, item)]);
  };
  expect(await linksAt(1)).toEqual([[1], [0], [], [4], [3]]);
  expect(await linksAt(2)).toEqual([[1], [0], [], [], []]);
});

test('an item that everyone has makes nobody alike, and costs no more than its rows', () => {
  const users = 5 * HUB;
  const history = fromRows(users, (user) => (user < 3 ? [0, 1, 2, 3] : [0, 1]));
  const trust = fromRows(users, (user) => (user > 3 ? [3] : []));
  const { purchase } = findMotifs(trust, history, 4, 5);
  expect([[...rowOf(purchase, 0)].sort(), purchase.columns.length]).toEqual([[1, 2], 6]);
});
