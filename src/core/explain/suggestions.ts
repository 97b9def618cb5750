// Users who are worth a look.
import { mean, positionsWhere } from '../arrays';
import type { UserResults } from '../evaluation/metrics';
import { rowLength, rowOf } from '../graph/sparse';
import { NOTHING } from '../models/probe';
import { Random } from '../random';
import { counted } from '../text';
import { describeError, userErrors } from './errors';
import type { Trained } from './trained';
import type { Suggestion } from './types';

/** A user with fewer test rows may be best or worst by luck. */
const LEAST_ROWS = 3;
const INFLUENCE_SAMPLE = 60;

async function mostInfluenced(
  { scorer: { probe }, view, test }: Trained,
  tested: Int32Array,
): Promise<[user: number, effect: number] | undefined> {
  if (!probe?.sources?.some((source) => source === 'friends' || source === 'friendChoices')) return undefined;
  const sample = new Random('influenced')
    .shuffle(tested.filter((user) => rowLength(view.trust, user) > 0))
    .subarray(0, INFLUENCE_SAMPLE);
  let best: [number, number] | undefined;
  for (const user of sample) {
    const [whole, alone] = await probe.score(user, [NOTHING, { ...NOTHING, friends: 'all' }], rowOf(test, user));
    const effect = mean(whole) - mean(alone);
    if (effect > (best?.[1] ?? 0)) best = [user, effect];
  }
  return best;
}

export async function suggestUsers(trained: Trained, results: UserResults): Promise<Suggestion[]> {
  const { data, view, test, task } = trained;
  const errors = userErrors(results);
  const tested = positionsWhere(view.users, (user) => rowLength(test, user) > 0);
  const solid = tested.filter((user) => rowLength(test, user) >= LEAST_ROWS);
  const byError = (solid.length > 1 ? solid : tested.slice()).sort((a, b) => errors[a] - errors[b]);
  const rowsOf = (user: number): number => rowLength(view.history, user);
  const cold = tested.reduce((a, b) =>
    (rowsOf(a) - rowsOf(b) || rowLength(view.trust, b) - rowLength(view.trust, a)) <= 0 ? a : b,
  );
  const influenced = await mostInfluenced(trained, tested);

  const suggest = (kind: Suggestion['kind'], user: number, reason: string): Suggestion => ({
    kind,
    user: data.userIds[user],
    reason,
  });
  const result = (user: number): string =>
    `${describeError(errors[user], task === 'rating')} over ${counted(rowLength(test, user), 'test row')}`;
  return [
    suggest('best', byError[0], result(byError[0])),
    suggest('worst', byError.at(-1)!, result(byError.at(-1)!)),
    suggest(
      'cold',
      cold,
      `${counted(rowsOf(cold), 'training row')} and ${counted(rowLength(view.trust, cold), 'friend')}`,
    ),
    ...(influenced
      ? [
          suggest(
            'influenced',
            influenced[0],
            `friends add ${influenced[1].toFixed(2)} to the test items, the most among ${INFLUENCE_SAMPLE} sampled users`,
          ),
        ]
      : []),
  ];
}
