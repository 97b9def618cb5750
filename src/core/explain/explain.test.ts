import { beforeAll, describe, expect, test } from 'vitest';
import { generateSample, plantedInfluence } from '../../../scripts/sample/generate';
import { mean, range, sum } from '../arrays';
import { useBackend } from '../engine/backends';
import { Explorer } from '../explore/explorer';
import { rowLength, rowOf } from '../graph/sparse';
import { editedView, NOTHING, SIGNALS, withoutIn } from '../models/probe';
import { findModel } from '../models/registry';
import { datasetOf, RANDOM_SPLIT, randomFiles } from '../testing/fixtures';
import { IS_QUICK } from '../testing/quick';
import { deriveOnce, isDue, scoreItems, train, USES } from '../testing/training';
import { Advisor } from './advisor';
import { recommendationLines } from './everyone';
import { coalitions, partsOf } from './parts';
import { sentenceOf } from './sentence';
import { suggestUsers } from './suggestions';
import { groundOf, restore } from './trained';

beforeAll(() => useBackend('simd'));

const QUICK = {
  epochs: 2,
  dim: 8,
  lr: 0.03,
  shortlist: 30,
  friends: 3,
  neighbours: 8,
  history: 4,
  window: 3,
  folds: 2,
};

async function advisorOf(files, name, { task = 'ranking', settings = QUICK } = {}) {
  const [{ data }, protocol] = [await datasetOf(files), { ...RANDOM_SPLIT, task }];
  const recipe = { definition: findModel(name), settings, seed: 0, derive: deriveOnce() };
  const outcome = await train(data, name, settings, { task, derive: recipe.derive });
  const trained = await restore(groundOf(data, protocol, { fold: 0, links: 'real', seed: 0 }), recipe, outcome.weights);
  return { advisor: new Advisor(trained), trained, recipe, outcome, data };
}

/** Someone with friends, test rows, and enough items to lose two and keep an id of their own. */
const busyUser = ({ view, test: tested }) =>
  range(view.users).find(
    (user) => rowLength(view.trust, user) > 3 && rowLength(view.history, user) > 8 && rowLength(tested, user) > 0,
  );

describe.each(USES.filter(isDue))('$name in $task', ({ name, task }) => {
  test('a what-if equals the model built anew without that friend and those items, and lists follow the evaluation', async () => {
    const { advisor, trained, recipe, outcome, data } = await advisorOf(randomFiles({ users: 60, items: 70 }), name, {
      task,
    });
    const { view, scorer } = trained;
    const user = busyUser(trained);
    const asked = { user: data.userIds[user], top: 5 };
    const before = await advisor.recommend(asked);
    const indices = (placed) => Int32Array.from(placed, ({ item }) => data.itemIds.indexOf(item));
    const closeTo = (values) => values.map((value) => expect.closeTo(value, 4));
    expect(before.items.map(({ score }) => score)).toEqual(
      closeTo(await scoreItems(trained.model, user, indices(before.items))),
    );
    // Evaluation has no shortlist.
    const exact = await new Advisor({
      ...trained,
      scorer: { ...scorer, ...(scorer.shortlist && { shortlist: view.items }) },
    }).recommend(asked);
    for (const [i, item] of task === 'ranking' ? rowOf(trained.test, user).entries() : []) {
      const [above, tied] = ['above', 'tied'].map((key) => outcome.users.full[key][trained.test.offsets[user] + i]);
      // Evaluation stops counting past the deepest cut-off.
      expect(exact.heldOut.find((placed) => placed.item === data.itemIds[item]).rank).toSatisfy(
        (rank) => rank > above && (above >= 25 || rank <= above + tied),
      );
    }

    // The built-anew reference would refit these ones' biases, similarities and counts. They have tests of their own.
    if (['bias', 'itemknn', 'ease', 'blend'].includes(name)) return;
    const read = (await scorer.probe?.reads(user, NOTHING)) ?? { friends: [], items: [] };
    const friend = [...rowOf(view.trust, user)].find(
      (other) => read.friends.includes(other) && !rowOf(view.trust, other).includes(user),
    );
    const omission = { friends: new Set(friend === undefined ? [] : [friend]), items: new Set(read.items.slice(-2)) };
    const without = {
      friends: [...omission.friends].map((id) => data.userIds[id]),
      items: [...omission.items].map((id) => data.itemIds[id]),
    };
    const after = await advisor.recommend({ ...asked, without });

    // Structures built once stay, but a user's own row of one that lists friends loses the friend too.
    const derive = async (kind, inputs, compute) => {
      const kept = await recipe.derive(kind, inputs, compute);
      if (kind === "friends' ratings") return compute();
      return kind === 'motifs' && name === 'mhcn'
        ? {
            ...kept,
            social: withoutIn(kept.social, user, omission, 'friends'),
            joint: withoutIn(kept.joint, user, omission, 'friends'),
          }
        : kept;
    };
    const anew = await restore(
      { ...trained, view: editedView(view, user, omission) },
      { ...recipe, derive },
      outcome.weights,
    );
    // SDAE centres its ratings on their mean, which two rows fewer move a little.
    const digits = name === 'sdae' && task === 'rating' ? 1.5 : 4;
    const rescored = await scoreItems(anew.model, user, indices(after.items));
    expect(after.items.map(({ score }) => score)).toEqual(rescored.map((value) => expect.closeTo(value, digits)));
    if (read.items.length + read.friends.length > 0)
      expect(after.items.map(({ score }) => score)).not.toEqual(before.items.map(({ score }) => score));
  });
});

test.each([
  ['itemknn', {}],
  ['ease', {}],
  ['ease', { size: 50 }],
])('%s %j is linear in the history, so the effects add up to its score', async (name, settings) => {
  const { advisor, trained, data } = await advisorOf(randomFiles({ users: 60, items: 70 }), name, { settings });
  const asked = { user: data.userIds[busyUser(trained)], top: 1 };
  const [{ score, pastItems }] = await advisor.explain(asked, [(await advisor.recommend(asked)).items[0].item]);
  expect([score > 0.001, sum(pastItems.map(({ effect }) => effect))]).toEqual([true, expect.closeTo(score, 5)]);
});

test.each(['up', 'ups', 'ups-a', 'upsi', 'hgath'].flatMap((name) => ['ranking', 'rating'].map((task) => [name, task])))(
  'the parts of %s in %s add up to the score, and each effect is that of its what-if',
  async (name, task) => {
    const { advisor, trained, data } = await advisorOf(randomFiles(), name, { task });
    const asked = { user: data.userIds[busyUser(trained)], top: 4 };
    const { items } = await advisor.recommend(asked);
    const explanations = await advisor.explain(
      asked,
      items.map(({ item }) => item),
    );
    for (const { parts, score } of explanations) expect(sum(Object.values(parts))).toBeCloseTo(score, 4);

    const [{ item, score, friends, pastItems, parts, hyperedges }] = explanations;
    const scoreWithout = async (without) => (await advisor.explain({ ...asked, without }, [item]))[0].score;
    expect(pastItems[0].effect).toBeCloseTo(score - (await scoreWithout({ items: [pastItems[0].item] })), 4);
    expect('friends' in parts).toBe(!['up', 'ups'].includes(name));
    if (!('friends' in parts)) return;
    expect(friends[0].effect).toBeCloseTo(score - (await scoreWithout({ friends: [friends[0].friend] })), 4);
    expect(sum([...friends, ...pastItems].map(({ attention }) => attention ?? 0))).toBeCloseTo(1, 4);
    expect(hyperedges.length > 0).toBe(name === 'hgath');
  },
);

test.each(['ranking', 'rating'])(
  "Blend's parts in %s are its signals, and it names the friend who has the item",
  async (task) => {
    const { advisor, trained, data } = await advisorOf(generateSample(), 'blend', {
      task,
      settings: { epochs: 1, dim: 8, folds: 1 },
    });
    const [named, asked] = [[], { user: data.userIds[busyUser(trained)], top: 1 }];
    const {
      items: [{ item }],
    } = await advisor.recommend(asked);
    const [{ parts, score, friends }] = await advisor.explain(asked, [item]);
    expect(Object.keys(parts)).toEqual([...SIGNALS.slice(task === 'rating' ? 0 : 1), 'item', 'baseline']);
    expect(sum(Object.values(parts))).toBeCloseTo(score, 4);
    const [whatIf] = await advisor.explain({ ...asked, without: { friends: [friends[0].friend] } }, [item]);
    expect(friends[0].effect).toBeCloseTo(score - whatIf.score, 4);
    if (task === 'rating') return;
    for (const planted of plantedInfluence().slice(0, 1500)) {
      const [friend, chosen] = [data.userIds.indexOf(planted.friend), data.itemIds.indexOf(planted.item)];
      const isTested = rowOf(trained.test, data.userIds.indexOf(planted.user)).includes(chosen);
      if (!isTested || !rowOf(trained.view.history, friend).includes(chosen)) continue;
      const [explanation] = await advisor.explain({ user: planted.user, top: 1 }, [planted.item]);
      named.push(Number(explanation.friends[0].hasItem && explanation.parts.friendChoices > 0));
    }
    expect(mean(named)).toBeGreaterThan(0.9);
  },
);

test("HGATH's channels add up to what its hyperedges give, and its attention to one", async () => {
  const { trained } = await advisorOf(randomFiles(), 'hgath');
  const [user, items, { probe }] = [busyUser(trained), Int32Array.of(3), trained.scorer];
  const { partsOf: channelParts, members, memberships } = await probe.hypergraphs();
  const [[whole], [without]] = await probe.score(user, [NOTHING, { ...NOTHING, hyperedges: true }], items);
  expect(sum(Object.values(await channelParts(user, NOTHING, items)).map(([part]) => part))).toBeCloseTo(
    whole - without,
    4,
  );
  for (const { offsets, weights } of [members.joint, memberships.purchase])
    expect(sum(weights.subarray(offsets[user], offsets[user + 1]))).toBeCloseTo(1, 4);
});

test("HGATH's attention is on the neighbours that it keeps, and no others", async () => {
  const { trained } = await advisorOf(randomFiles(), 'hgath', { settings: { ...QUICK, keep: 0.25, raters: 1 } });
  const [{ friends, items }] = await trained.scorer.probe.attention(busyUser(trained), NOTHING, Int32Array.of(3));
  const weights = [...friends.values(), ...items.values()];
  expect([weights.length, sum(weights)]).toEqual([0.25 * QUICK.neighbours, expect.closeTo(1, 5)]);
});

test('parts are Shapley values, measured from the average item', () => {
  const sources = ['items', 'friends'];
  expect(coalitions(sources, NOTHING).map(({ items, friends }) => [items === 'all', friends === 'all'])).toEqual([
    [true, true],
    [false, true],
    [true, false],
    [false, false],
  ]);
  // Alone, history adds 2 and friends 1; together they add 5. History also lifts every item by 10.
  expect(partsOf(sources, [4, 16, 5, 19], [[1], [11], [1], [11]])).toEqual({
    items: 3,
    friends: 2,
    item: 3,
    baseline: 11,
  });
});

test("an explanation's graph ties the item to the friends who have it in a training row, not in a held-out one", async () => {
  const { advisor, trained, outcome, data } = await advisorOf(randomFiles({ users: 40 }), 'upsi');
  const explorer = new Explorer(data, {
    workspace: { runs: { read: () => outcome.users } },
    loaded: async () => ({ advisor: async () => advisor }),
  });
  const user = busyUser(trained);
  const friend = rowOf(trained.view.trust, user).find((each) => rowLength(trained.test, each) > 0);
  const tiesFriend = async (rows) => {
    const lit = {
      item: data.itemIds[rowOf(rows, friend)[0]],
      users: [data.userIds[friend]],
      items: [],
      hyperedges: [],
    };
    const { edges } = await explorer.scene({ focus: { kind: 'user', id: data.userIds[user] }, run: '1', lit });
    return edges.some(({ kind, source }) => kind === 'rated' && source === `u${friend}`);
  };
  expect([await tiesFriend(trained.view.history), await tiesFriend(trained.test)]).toEqual([true, false]);
});

test('the sentence says so where friends made no difference', () => {
  const explanation = {
    item: '7',
    title: 'Heat',
    rank: 2,
    parts: { items: 1, item: 0.5 },
    pastItems: [],
    friends: [{ friend: 'ann', effect: 0.3 }],
  };
  expect(sentenceOf({ ...explanation, friendsEffect: 0.001 }, true)).toBe(
    "Heat ranks 2, lifted mostly by the user's history (+1.000); friends made no difference.",
  );
  expect(sentenceOf({ ...explanation, friendsEffect: 0.4 }, true)).toContain(
    'it loses 0.40 without friends, of whom user ann helps most.',
  );
});

test.each(['upsi', 'hgath', 'bpr'])(
  "everyone's list under %s is each user's own, and bad questions are refused",
  async (name) => {
    const { advisor, trained, outcome } = await advisorOf(randomFiles({ users: 40 }), name);
    const lines = (await Array.fromAsync(recommendationLines(trained, '1', 3))).flatMap(({ text }) =>
      text.trim().split('\n'),
    );
    expect(lines).toHaveLength(120);
    const [{ user }] = await suggestUsers(trained, outcome.users);
    const { items, history } = await advisor.recommend({ user, top: 3 });
    expect(
      lines
        .map((line) => line.split(','))
        .filter((cells) => cells[2] === user)
        .map((cells) => cells[4]),
    ).toEqual(items.map(({ item }) => item));
    await expect(advisor.recommend({ user: 'nobody', top: 3 })).rejects.toThrow(/no user "nobody"/);
    await expect(advisor.explain({ user, top: 3 }, [history[0].item])).rejects.toThrow(/training or validation row/);
    await expect(advisor.recommend({ user, top: 3, without: { items: [items[0].item] } })).rejects.toThrow(
      /not in the training rows/,
    );
  },
);

test.skipIf(IS_QUICK)(
  'on the sample, the friend named first is the planted influencer far more often than chance',
  async () => {
    const { advisor, trained, data } = await advisorOf(generateSample(), 'upsi', { settings: {} });
    const [found, chances] = [[], []];
    for (const { user, item, friend } of plantedInfluence()) {
      if (!rowOf(trained.test, data.userIds.indexOf(user)).includes(data.itemIds.indexOf(item))) continue;
      const [{ friends }] = await advisor.explain({ user, top: 1 }, [item]);
      found.push(Number(friends[0].friend === friend));
      chances.push(1 / friends.length);
    }
    expect(mean(found)).toBeGreaterThan(2 * mean(chances));
  },
);
