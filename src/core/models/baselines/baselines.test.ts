// Each baseline against its formula, worked out on plain arrays.
import { beforeAll, describe, expect, test } from 'vitest';
import { range, tally } from '../../arrays';
import { useBackend } from '../../engine/backends';
import { entryRows, fromRows, rowOf, transpose } from '../../graph/sparse';
import { add, dot, layersOf, meanOf, relu, sigmoid, softmax, times, total, weighted } from '../../testing/algebra';
import { datasetOf, randomFiles } from '../../testing/fixtures';
import { createModel, scoreItems, viewOf } from '../../testing/training';
import { fitBiases, offsetOf } from '../shared/offsets';
import { linkSimilarities } from './soreg';

const dim = 8;
const derive = async (_name, _inputs, compute) => compute();
const closeTo = (values, digits = 4) => values.map((value) => expect.closeTo(value, digits));

beforeAll(() => useBackend('simd'));

test('a user without rows is ranked for as the mean user', async () => {
  const { model } = await createModel(viewWith([[0, 1], [1, 2], []]), 'bpr', { dim });
  const [first, second, cold] = await Array.fromAsync([0, 1, 2], (user) => scoreItems(model, user, range(3)));
  expect(cold).not.toEqual([0, 0, 0]);
  expect(cold).toEqual(
    closeTo(
      first.map((score, item) => (score + second[item]) / 3),
      7,
    ),
  );
});

function viewWith(rows, ratings, trust = rows.map(() => [])) {
  const [history, items] = [fromRows(rows.length, (user) => rows[user]), 1 + Math.max(...rows.flat())];
  const links = fromRows(rows.length, (user) => trust[user]);
  return {
    users: rows.length,
    items,
    history,
    raters: tally(history.columns, items),
    ratings: Float32Array.from(ratings ?? []),
    trust: links,
  };
}

describe('the biases', () => {
  test('solve their ridge equations', async () => {
    const view = viewOf((await datasetOf(randomFiles())).data);
    const { level, ofUser, ofItem } = await fitBiases({ view, derive }, { userL2: 10, itemL2: 2 });
    const [users, items] = [entryRows(view.history.offsets), view.history.columns];
    const residuals = Array.from(
      view.ratings,
      (rating, row) => rating - level - ofUser[users[row]] - ofItem[items[row]],
    );
    for (const id of [0, 1, 2]) {
      expect(total(residuals.filter((_, row) => users[row] === id))).toBeCloseTo(10 * ofUser[id], 3);
      expect(total(residuals.filter((_, row) => items[row] === id))).toBeCloseTo(2 * ofItem[id], 3);
    }
  });

  test("give a training row an offset that hardly knows the row's rating", async () => {
    const view = viewOf((await datasetOf(randomFiles())).data);
    const row = view.history.columns.findIndex((item) => view.raters[item] === 2);
    const offsetsAt = async (rating) => {
      const changed = { ...view, ratings: view.ratings.with(row, rating) };
      const offset = offsetOf(changed, await fitBiases({ view: changed, derive }, { userL2: 5, itemL2: 2 }));
      const pair = { offsets: Int32Array.of(0, 1), columns: view.history.columns.subarray(row, row + 1) };
      return [
        offset.ofRows[row],
        offset.addTo(new Float32Array(1), entryRows(view.history.offsets).subarray(row), pair)[0],
      ];
    };
    const [leftOut, fitted] = add(await offsetsAt(5), times(await offsetsAt(1), -1));
    expect(fitted).toBeGreaterThan(1);
    expect(Math.abs(leftOut)).toBeLessThan(0.05 * fitted);
  });

  test('are shrunk hard where ratings are noise', async () => {
    const { userL2, itemL2 } = await fitBiases({
      view: viewOf((await datasetOf(randomFiles({ users: 600 }))).data),
      derive,
    });
    expect(Math.min(userL2, itemL2)).toBeGreaterThanOrEqual(25);
  });
});

test('ItemKNN, worked out by hand', async () => {
  const { model } = await createModel(viewWith([[0], [0, 1], [0, 1, 2], [2]]), 'itemknn', { k: 1, shrink: 1 });
  // Item 1 keeps item 0, with 2 shared raters. Item 2 keeps item 1, since 1/(2 + 1) beats 1/(√6 + 1).
  expect(await scoreItems(model, 0, Int32Array.of(1, 2))).toEqual(closeTo([2 / (Math.sqrt(6) + 1), 0], 6));
  expect(await scoreItems(model, 1, Int32Array.of(2))).toEqual(closeTo([1 / 3], 6));
});

test.each([
  ['items', { users: 40, items: 14, each: 5 }],
  ['users', { users: 11, items: 40, each: 9 }],
])('EASE over %s is a ridge regression of each item on the others', async (_, size) => {
  const view = viewOf((await datasetOf(randomFiles(size))).data);
  const x = Array.from(range(view.users), (user) =>
    Array.from(range(view.items), (item) => Number(rowOf(view.history, user).includes(item))),
  );
  const unseen = range(view.items).filter((item) => !x[0][item]);
  const regressed = Array.from(unseen, (target) => {
    const b = Array(view.items).fill(0);
    for (let sweep = 0; sweep < 100; sweep++) {
      for (const j of range(view.items).filter((item) => item !== target)) {
        b[j] += (total(x.map((row) => row[j] * (row[target] - dot(row, b)))) - 3 * b[j]) / (view.raters[j] + 3);
      }
    }
    return dot(x[0], b);
  });
  expect(await scoreItems((await createModel(view, 'ease', { l2: 3 })).model, 0, unseen)).toEqual(closeTo(regressed));
});

test('EASE ranks the items past its size below the others, by popularity', async () => {
  const { model } = await createModel(viewWith([[0], [0, 1, 2], [0, 1, 2, 3], [0, 1]]), 'ease', { size: 2 });
  const [fitted, second, third] = await scoreItems(model, 0, Int32Array.of(1, 2, 3));
  expect([fitted > second, second > third]).toEqual([true, true]);
});

test("SoReg's similarities, worked out by hand", () => {
  const view = viewWith([[0, 1, 2], [0, 1, 2], [2, 1], [0]], [1, 2, 3, 1, 3, 2, 1, 5, 4], [[1, 2, 3], [], [], []]);
  expect([...linkSimilarities(view)]).toEqual(closeTo([0.75, 0, 0.5]));
});

/** For each model and task: its score, given its weights by name and the graph. */
const FORMULAS = {
  'bpr ranking':
    ({ row }) =>
    (u, i) =>
      dot(row('p', u), row('q', i)),
  'mf rating':
    ({ row }, { level }) =>
    (u, i) =>
      level + row('userBias', u)[0] + row('itemBias', i)[0] + dot(row('p', u), row('q', i)),
  'soreg rating':
    ({ row }, { level }) =>
    (u, i) =>
      dot(add(row('p', u), centre(1, level / 2)), add(row('q', i), centre(level / 2, 1))),
  'socialmf rating':
    ({ row }, { level }) =>
    (u, i) => {
      const half = Math.log((level - 1) / (5 - level)) / 2;
      return 1 + 4 * sigmoid(dot(add(row('p', u), centre(1, half)), add(row('q', i), centre(half, 1))));
    },
  'trustsvd rating':
    ({ row }, { level, itemsOf, trustOf }) =>
    (u, i) => {
      const implicit = (table, ids) =>
        weighted(
          ids.map((id) => row(table, id)),
          ids.map(() => ids.length ** -0.5),
          dim,
        );
      return (
        level +
        row('userBias', u)[0] +
        row('itemBias', i)[0] +
        dot(row('q', i), add(row('p', u), implicit('y', itemsOf(u)), implicit('w', trustOf(u))))
      );
    },
  'lightgcn ranking': ({ row }, { itemsOf, ratersOf }) => {
    const [tables, neighbours] = [
      ['p', 'q'],
      [itemsOf, ratersOf],
    ];
    const at = (side, id, layer) => {
      const others = neighbours[side](id);
      if (layer === 0) return row(tables[side], id);
      return weighted(
        others.map((other) => at(1 - side, other, layer - 1)),
        others.map((other) => (others.length * neighbours[1 - side](other).length) ** -0.5),
        dim,
      );
    };
    return (u, i) =>
      dot(
        ...[u, i].map((id, side) =>
          meanOf(
            [0, 1, 2].map((layer) => at(side, id, layer)),
            dim,
          ),
        ),
      );
  },
  'diffnet ranking': ({ row, sumOf }, { itemsOf, trustOf }) => {
    const h = (u, layer) =>
      layer === 0
        ? row('p', u)
        : relu(
            sumOf(`diffusion${layer}`, {
              friends: meanOf(
                trustOf(u).map((v) => h(v, layer - 1)),
                dim,
              ),
              own: h(u, layer - 1),
            }),
          );
    return (u, i) =>
      dot(
        row('q', i),
        add(
          h(u, 2),
          meanOf(
            itemsOf(u).map((j) => row('q', j)),
            dim,
          ),
        ),
      );
  },
  'ncf ranking': (layers) => (u, i) => {
    const { row, sumOf } = layers;
    return (
      sumOf('output', { product: times(row('p', u), row('q', i)) })[0] +
      tower(layers, { user: row('deepP', u), item: row('deepQ', i) }, 4)
    );
  },
  'scan ranking':
    (layers, { trustOf }) =>
    (u, i) => {
      const { row, layer, sumOf } = layers;
      const [p, q, circle] = [row('p', u), row('q', i), [u, ...trustOf(u)].map((v) => row('p', v))];
      const logits = circle.map(
        (v) =>
          sumOf('logit', {
            x: relu(layer('attention', { tie: times(p, v), taste: times(p, q), friendsTaste: times(v, q) })),
          })[0],
      );
      return collaboration(layers, weighted(circle, softmax(logits), dim), q);
    },
  'cnsr ranking':
    (layers, { friendsOf }) =>
    (u, i) => {
      const { row } = layers;
      const links = weighted(
        friendsOf(u).map((v) => row('encoder', v)),
        friendsOf(u).map(() => friendsOf(u).length ** -0.5),
        dim,
      );
      return collaboration(layers, add(row('p', u), add(links, row('encoder.bias', 0)).map(Math.tanh)), row('q', i));
    },
  'gcmc-sn rating':
    ({ row, layer, sumOf }, { itemsOf, ratersOf, ratingOf }) =>
    (u, i) => {
      const z = (side, others, rating, extra) => {
        const levels = [0, 1, 2, 3, 4].map((level) => {
          const messages = others
            .filter((other) => rating(other) === level + 1)
            .map((other) => row(`${side}.level${level}`, other));
          return relu(
            weighted(
              messages,
              messages.map(() => 1 / others.length),
              2,
            ),
          );
        });
        return layer(`${side}.z`, { ...levels, ...extra });
      };
      const zu = z('ofUser', itemsOf(u), (j) => ratingOf(u, j), {
        social: relu(layer('social', { x: row('network', u) })),
      });
      const zi = z('ofItem', ratersOf(i), (v) => ratingOf(v, i));
      const [first, second] = [1, 2].map((n) => [dot(sumOf(`basis${n}`, { z: zu }), zi)]);
      return dot(softmax(layer('levels', { first, second })), [1, 2, 3, 4, 5]);
    },
  'graphrec rating':
    (layers, { itemsOf, ratersOf, trustOf, ratingOf }) =>
    (u, i) => {
      const { row, layer, through } = layers;
      const aggregate = (name, base, own, members) => {
        const logits = members.map((member) => tower(layers, { member, centre: own }, 3, `${name}.attention`));
        return relu(layer(`${name}.join`, { base, pooled: weighted(members, softmax(logits), dim) }));
      };
      const g = (side, node, rating) =>
        relu(layer(`${side}.g2`, { x: relu(layer(`${side}.g1`, { node, opinion: row('opinions', rating - 1) })) }));
      const [p, q] = [row('p', u), row('q', i)];
      const h = aggregate(
        'ofUser',
        p,
        p,
        itemsOf(u).map((j) => g('ofUser', row('q', j), ratingOf(u, j))),
      );
      const z = aggregate(
        'ofItem',
        q,
        q,
        ratersOf(i).map((v) => g('ofItem', row('p', v), ratingOf(v, i))),
      );
      const inner = (side, x) => layer(`${side}2`, { x: relu(layer(`${side}1`, { x })) });
      const x = relu(
        layer('outer1', {
          user: inner(
            'user',
            aggregate(
              'friends',
              h,
              p,
              trustOf(u).map((v) => row('p', v)),
            ),
          ),
          item: inner('item', z),
        }),
      );
      return through('output', relu(layer('outer2', { x })))[0] + row('output.bias', 0)[0];
    },
};

const centre = (...first) => [...first, ...Array(dim - 2).fill(0)];
function tower({ layer }, inputs, depth, name = 'tower') {
  let x = layer(`${name}1`, inputs);
  for (let n = 2; n <= depth; n++) x = layer(`${name}${n}`, { x: relu(x) });
  return x[0];
}
const collaboration = (layers, h, q) =>
  tower(layers, { user: h, item: q, product: times(h, q) }, 3) + layers.sumOf('direct', { product: times(h, q) })[0];

test.each(Object.keys(FORMULAS))('%s scores as its formula says', async (use) => {
  const [name, task] = use.split(' ');
  const view = viewOf((await datasetOf(randomFiles({ users: 30, items: 30, each: 7 }))).data);
  const { model, parameters } = await createModel(
    view,
    name,
    { dim, layers: 2, hidden: 10, lr: 0.03, l2: 0, prior: 0, batchNorm: false, popularity: false },
    { task },
  );
  await model.trainer.runEpoch(1);
  const { history, trust, ratings, items } = view;
  const graph = {
    level: total([...ratings]) / ratings.length,
    itemsOf: (u) => [...rowOf(history, u)],
    ratersOf: (i) => [...rowOf(transpose(history, items), i)],
    trustOf: (u) => [...rowOf(trust, u)],
    friendsOf: (u) => [...new Set([...rowOf(trust, u), ...rowOf(transpose(trust, view.users), u)])],
    ratingOf: (u, i) => ratings[history.offsets[u] + rowOf(history, u).indexOf(i)],
  };
  const score = FORMULAS[use](layersOf(await parameters.read()), graph);
  for (const user of [0, 5])
    expect(await scoreItems(model, user, range(items))).toEqual(
      closeTo(Array.from(range(items), (item) => score(user, item))),
    );
});
