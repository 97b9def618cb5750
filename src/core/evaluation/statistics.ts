import { mean, sum } from '../arrays';

/** The sample standard deviation, which one value does not have. */
export function deviation(values: number[]): number | null {
  const centre = mean(values);
  return values.length > 1 ? Math.sqrt(sum(values.map((value) => (value - centre) ** 2)) / (values.length - 1)) : null;
}

/**
 * Half the width of the 95% interval of the mean difference between two models, by the normal approximation.
 * `differences` holds each user's sum over their `lists`. One user's lists are not independent, so the error is
 * clustered by user; a single user gives none. `seeds` holds each model's metric by seed, whose variance is added.
 */
export function pairedMargin(differences: Float64Array, lists: Int32Array, seeds: number[][]): number | null {
  const [users, total] = [lists.length, sum(lists)];
  const gain = sum(differences) / total;
  if (users < 2) return null;
  const spread = sum(differences.map((difference, user) => (difference - gain * lists[user]) ** 2));
  const overUsers = (spread * users) / (users - 1) / total ** 2;
  const overSeeds = sum(seeds.map((values) => (deviation(values) ?? 0) ** 2 / values.length));
  return 1.96 * Math.sqrt(overUsers + overSeeds);
}
