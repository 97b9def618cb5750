import { beforeAll, expect, test } from 'vitest';
import { floats, range } from '../../arrays';
import { makeSplit, trainingView } from '../../data/split';
import { useBackend } from '../../engine/backends';
import { entryRows, fromRows, rowLength, rowOf } from '../../graph/sparse';
import { Random } from '../../random';
import { csv, datasetOf, RANDOM_SPLIT, randomFiles } from '../../testing/fixtures';
import { train, viewOf } from '../../testing/training';
import { examplesOf, foldsOf } from './examples';
import { Features } from './features';
import { readerOf } from './reader';
import { leadingVectors } from './spectral';

beforeAll(() => useBackend('simd'));

const afresh = (_name, _inputs, compute) => compute();
const viewUnder = (data, split) =>
  trainingView(data, makeSplit(data, { ...RANDOM_SPLIT, split }).training, { ...RANDOM_SPLIT, split });

/** Of all rows: each signal's columns for one pair. */
async function signalsOn(files) {
  const { data } = await datasetOf(files);
  const { user } = data.interactions;
  const rows = fromRows(data.userIds.length, (own) => range(user.length).filter((row) => user[row] === own));
  const signals = await Features.of({ view: trainingView(data, rows, RANDOM_SPLIT) }, 4, afresh);
  return async (userId, itemId, name) => {
    const question = { user: data.userIds.indexOf(userId), items: Int32Array.of(data.itemIds.indexOf(itemId)) };
    const features = await readerOf(signals).read([question]);
    return [...features].filter((_, j) => signals.columns[j] === name);
  };
}
const logs = (...counts) => counts.map((count) => expect.closeTo(Math.log1p(count) / 2, 5));

test('co-rating, friends and the second hop, worked out by hand', async () => {
  const signal = await signalsOn({
    'ratings.csv': 'user,item\na,x\nb,x\nb,y\nc,x\nc,z\nc,w\nc,v\nd,y\ne,z',
    'trust.csv': 'truster,trustee\na,b\na,d\nc,a\nd,e',
  });
  // Of those who share x with a, b has two items and c four, and only b has y. Shares are scaled by 300.
  const share = (power) => 300 / (1 + 2 ** -power);
  expect(await signal('a', 'y', 'coRating')).toEqual(logs(share(1), share(1 / 2), share(2), share(1 / 2)));
  // Counts are scaled by 3. Then come a's numbers of friends and followers.
  expect(await signal('a', 'y', 'friendChoices')).toEqual(logs(6, 0, 2, 1));
  expect(await signal('a', 'z', 'friendChoices')).toEqual(logs(0, 3, 2, 1));
  expect([await signal('a', 'z', 'secondHop'), await signal('a', 'y', 'secondHop')]).toEqual([logs(300), logs(0)]);
});

test("a friend's choice counts exactly, also of an item whose raters are sampled", async () => {
  const signal = await signalsOn({
    'ratings.csv': csv('user,item', [['a', 'x'], ...Array.from(range(3000), (i) => [`u${i}`, 'hit'])]),
    'trust.csv': csv(
      'truster,trustee',
      Array.from(range(7), (i) => ['a', `u${i}`]),
    ),
  });
  expect(await signal('a', 'hit', 'friendChoices')).toEqual(logs(21, 0, 7, 0));
});

test('items that share a stand-in have the same signals', async () => {
  const view = viewOf(
    (
      await datasetOf({
        'ratings.csv': csv(
          'user,item',
          Array.from(range(900), (i) => [i % 40, i % 3 ? i : i % 21]),
        ),
      })
    ).data,
  );
  const signals = await Features.of({ view }, 4, afresh);
  const read = (items) => readerOf(signals).read([{ user: 0, items }]);
  expect(new Set(signals.standIns()).size).toBeLessThan(view.items / 4);
  expect(await read(signals.standIns())).toEqual(await read(range(view.items)));
});

test('the embedding spans the leading singular vectors, and a missing rank gives zeros', async () => {
  // Two blocks of ones, with singular values √12 and √2.
  const matrix = fromRows(5, (row) => (row < 4 ? [0, 1, 2] : [3, 4]));
  const vectors = await leadingVectors(matrix, 5, 3);
  const column = (k) => [...floats(5, (i) => Math.abs(vectors[3 * i + k]))];
  const [a, b] = [3 ** -0.5, 2 ** -0.5];
  expect([0, 1, 2].map(column)).toEqual(
    [
      [a, a, a, 0, 0],
      [0, 0, 0, b, b],
      [0, 0, 0, 0, 0],
    ].map((values) => values.map((value) => expect.closeTo(value, 2))),
  );
});

test('rows are set aside as the split holds them out', async () => {
  const { data } = await datasetOf(randomFiles());
  const temporal = viewUnder(data, 'temporal:80/10/10');
  const timesIn = (wanted) => [...temporal.times].filter((_, row) => foldsOf(temporal, 0)[row] === wanted);
  expect(Math.min(...timesIn(0))).toBeGreaterThanOrEqual(Math.max(...timesIn(1)));
  const { history } = viewUnder(data, 'leave-one-out');
  const folds = foldsOf(viewUnder(data, 'leave-one-out'), 0);
  const user = range(60).find((each) => rowLength(history, each) > 3);
  expect([...rowOf({ ...history, columns: folds }, user).subarray(-2)]).toEqual([1, 0]);
});

test.each(['random:80/10/10', 'temporal:80/10/10', 'leave-one-out'])(
  'under %s, the signals of a row that is set aside never saw it, its tags, or where time matters a later row',
  async (split) => {
    const view = viewUnder((await datasetOf(randomFiles())).data, split);
    const [folds, users, seen] = [foldsOf(view, 0), entryRows(view.history.offsets), []];
    const featuresOn = (rest) => {
      seen.push(rest);
      return Features.of({ view: rest }, 4, afresh);
    };
    await examplesOf({ view, task: 'ranking', seed: 0 }, { folds: 3, examples: 1e6, negatives: 5 }, featuresOn);
    expect(seen).toHaveLength(3);
    seen.forEach(({ history, content }, fold) => {
      const isKept = Array.from(users, (user, row) => rowOf(history, user).includes(view.history.columns[row]));
      expect(isKept).toEqual(Array.from(folds, (own) => (split.startsWith('random') ? own !== fold : own > fold)));
      expect(content.columns.length).toBeLessThan(view.content.columns.length);
    });
  },
);

test('with nothing to set aside it is refused, not left untrained', async () => {
  const { data } = await datasetOf({ 'ratings.csv': 'user,item\na,x\na,y\na,z\nb,x\nb,y\nb,w' });
  const protocol = { ...RANDOM_SPLIT, split: 'leave-one-out' };
  await expect(train(data, 'blend', {}, { protocol })).rejects.toThrow(/too few training rows/);
});

test('on random data it finds nothing that popularity does not', async () => {
  const { data } = await datasetOf(randomFiles({ users: 1500, items: 300, each: 15 }));
  const [own, reference] = [
    await train(data, 'blend', { epochs: 2, dim: 8, folds: 2 }),
    await train(data, 'popularity'),
  ];
  expect(own.metrics['ndcg@10/sampled99']).toBeCloseTo(reference.metrics['ndcg@10/sampled99'], 1.5);
});

test('it learns from times alone, where users choose what is current', async () => {
  const random = new Random('fashions');
  const rows = Array.from(range(3000), (i) => [i >> 1, (i >> 3) + random.below(4), 1e9 + 1000 * (i >> 1)]);
  const score = async (header, width) => {
    const { data } = await datasetOf({
      'ratings.csv': csv(
        header,
        rows.map((row) => row.slice(0, width)),
      ),
    });
    expect(viewOf(data).times !== undefined).toBe(width === 3);
    return (await train(data, 'blend', { epochs: 1, dim: 4, folds: 3 })).metrics['hr@10/full'];
  };
  expect(await score('user,item,timestamp', 3)).toBeGreaterThan(0.1 + (await score('user,item', 2)));
});
