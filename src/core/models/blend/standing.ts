// What an item and a user are like on their own.
import { floats, mean } from '../../arrays';
import { entryRows, rowLength } from '../../graph/sparse';
import { logCount, ofItems, ofPeople, shrunkMean, type Evidence, type Person, type Signal } from './signal';

/** By item: Σ value / (raters + shrink) over its training rows. */
export function overRaters(
  { view: { history, raters } }: Evidence,
  valueOf: (row: number) => number,
  shrink: number,
): (item: number) => number {
  const sums = new Float64Array(raters.length);
  for (let row = 0; row < history.columns.length; row++) sums[history.columns[row]] += valueOf(row);
  return (item) => sums[item] / (raters[item] + shrink);
}

export function standing(evidence: Evidence): Signal[] {
  const { view, opinions } = evidence;
  const { history, raters, items, ratings } = view;
  const users = entryRows(history.offsets);
  const fame = floats(items, (item) => logCount(raters[item]));
  const activity = floats(view.users, (user) => logCount(rowLength(history, user)));
  const usualFame = ({ items: own }: Person): number => shrunkMean(own.length, (i) => fame[own[i]], 0.01);
  const ofItem = [
    (item: number) => fame[item],
    (item: number) => 1 / (1 + raters[item]),
    overRaters(evidence, (row) => activity[users[row]], 0.01),
  ];
  const ofPerson = [
    ({ rows }: Person) => logCount(rows.length),
    usualFame,
    ({ items: own }: Person) => shrunkMean(own.length, (i) => Number(raters[own[i]] === 1), 1),
  ];
  if (!opinions) {
    const level = ratings ? mean(ratings) : 0;
    const liking = overRaters(evidence, (row) => Math.sign((ratings?.[row] ?? 0) - level), 3);
    return [ofItems('item', [...ofItem, liking]), ofPeople('item', ofPerson)];
  }

  const { ofItem: bias, ofUser, residuals, least, most, level, unit } = opinions;
  const isLow = (row: number): number => Number(ratings![row] < (least + most) / 2);
  const spreads = floats(view.users, (user) =>
    shrunkMean(rowLength(history, user), (i) => residuals[history.offsets[user] + i] ** 2 - 0.8, 5),
  );
  /** A rater whose ratings seldom stray says more with each one. */
  const trustIn = (row: number): number => 0.8 / (0.8 + spreads[users[row]]);
  const isTop = (row: number): number => Number(ratings![row] === most);
  /** How much the user's residuals rise with a property of the item. */
  const slope =
    (property: (item: number, person: Person) => number, shrink: number) =>
    (person: Person): number => {
      const along = floats(person.items.length, (i) => property(person.items[i], person));
      const centre = mean(along) || 0;
      let [products, squares] = [0, shrink];
      along.forEach((value, i) => {
        products += (value - centre) * person.residuals![i];
        squares += (value - centre) ** 2;
      });
      return products / squares;
    };
  const [byBias, byFame] = [slope((item) => bias[item], 5), slope((item) => fame[item], 15)];
  const slopes: Signal = {
    columns: ['habits', 'habits'],
    of(person) {
      const [a, b, centre] = [byBias(person), byFame(person), usualFame(person)];
      return (chosen, features, at, stride) => {
        for (let i = 0; i < chosen.length; i++, at += stride) {
          features[at] = 3 * a * bias[chosen[i]];
          features[at + 1] = 3 * b * (fame[chosen[i]] - centre);
        }
      };
    },
  };
  return [
    ofItems('item', [
      ...ofItem,
      (item) => 2 * bias[item],
      overRaters(evidence, (row) => residuals[row], 1),
      overRaters(evidence, (row) => Math.abs(residuals[row]) - 0.7, 2),
      overRaters(evidence, (row) => ofUser[users[row]], 1),
      overRaters(evidence, (row) => trustIn(row) * (residuals[row] + bias[history.columns[row]]), 2),
      overRaters(evidence, (row) => trustIn(row) - 1, 1),
      overRaters(evidence, (row) => Number(ratings![row] === least), 1),
      overRaters(evidence, isLow, 1),
      overRaters(evidence, isTop, 1),
    ]),
    ofPeople('item', ofPerson),
    ofPeople('habits', [
      (person) => 2 * person.bias,
      ({ rows }) => shrunkMean(rows.length, (i) => (ratings![rows[i]] - level) / unit, 1),
      (person) => 2 * shrunkMean(person.rows.length, (i) => Math.abs(person.residuals![i]) - 0.7, 3),
      ({ rows }) => 2 * shrunkMean(rows.length, (i) => isLow(rows[i]), 2),
      ({ rows }) => 2 * shrunkMean(rows.length, (i) => isTop(rows[i]), 2),
      ({ items: own }) => 2 * shrunkMean(own.length, (i) => bias[own[i]], 2),
    ]),
    slopes,
  ];
}
