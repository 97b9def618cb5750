// How much of an item's content the user has chosen before, and how they rated it.
import { Distinct, floats } from '../../arrays';
import { entryRows, fromRows, rowLength, rowOf, type Sparse } from '../../graph/sparse';
import { keyTable, named, ofItems, throughKeys, type Evidence, type Signal } from './signal';

const MOST_TOKENS = 16;

/** Each item's first tokens, with weights that fall with their place and add up to one. */
function mainTokens(content: Sparse, items: number): Required<Sparse> {
  const main = fromRows(items, (item) => rowOf(content, item).subarray(0, MOST_TOKENS));
  const owners = entryRows(main.offsets);
  const totals = [0];
  for (let place = 0; place < MOST_TOKENS; place++) totals.push(totals[place] + 1 / (place + 2));
  const weights = floats(
    owners.length,
    (entry) => 1 / (entry - main.offsets[owners[entry]] + 2) / totals[rowLength(main, owners[entry])],
  );
  return { ...main, weights };
}

export function affinity({ view, opinions }: Evidence): Signal[] {
  const { history, items, tokens, raters } = view;
  if (tokens === 0) return [];
  const main = mainTokens(view.content, items);
  const [rows, carriers, levels] = Array.from({ length: 3 }, () => new Float32Array(tokens));
  entryRows(main.offsets).forEach((item, entry) => {
    rows[main.columns[entry]] += main.weights[entry] * raters[item];
    carriers[main.columns[entry]] += main.weights[entry];
    if (opinions) levels[main.columns[entry]] += main.weights[entry] * opinions.ofItem[item];
  });
  const overTokens =
    (valueOf: (token: number) => number) =>
    (item: number): number =>
      rowOf(main, item).reduce((total, token, i) => total + main.weights[main.offsets[item] + i] * valueOf(token), 0);

  const width = opinions ? 4 : 2;
  const [table, touched] = [keyTable(tokens, width), new Distinct(tokens)];
  let written: Int32Array = new Int32Array();
  const own: Signal = {
    columns: named('content', width),
    of({ items: chosen, residuals }) {
      for (const token of written) table.fill(0, token * width, (token + 1) * width);
      chosen.forEach((item, i) => {
        for (let entry = main.offsets[item]; entry < main.offsets[item + 1]; entry++) {
          touched.placeOf(main.columns[entry]);
          table[main.columns[entry] * width] += main.weights[entry];
          if (residuals) table[main.columns[entry] * width + 2] += main.weights[entry] * residuals[i];
        }
      });
      for (const token of (written = touched.drain())) {
        const count = table[token * width];
        const expected = (chosen.length * rows[token]) / history.columns.length;
        table[token * width] = Math.log1p(count / (expected + 0.05));
        table[token * width + 1] = Math.log1p(3 * count) / 2;
        if (!residuals) continue;
        table[token * width + 3] = (2 * table[token * width + 2]) / (count + 1);
        table[token * width + 2] *= 4 / (count + 10);
      }
      return throughKeys(main, table, width);
    },
  };
  const ofKind = [
    overTokens((token) => Math.log1p(rows[token] / carriers[token]) / 2),
    overTokens((token) => Math.log1p((30 * rows[token]) / history.columns.length)),
    (item: number): number => Math.log1p(rowLength(view.content, item)) / 2,
    ...(opinions ? [overTokens((token) => (10 * levels[token]) / (carriers[token] + 10))] : []),
  ];
  return [own, ofItems('item', ofKind)];
}
