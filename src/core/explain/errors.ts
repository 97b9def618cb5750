import type { UserResults } from '../evaluation/metrics';

/** By user: the mean absolute error, or the geometric mean of the test items' ranks in their sampled lists. NaN without test rows. */
export function userErrors({ heldOut: { offsets }, errors, sampled99 }: UserResults): Float64Array {
  return new Float64Array(offsets.length - 1).map((_, user) => {
    let total = 0;
    for (let row = offsets[user]; row < offsets[user + 1]; row++) {
      total += errors ? Math.abs(errors[row]) : Math.log(sampled99!.above[row] + (sampled99!.tied[row] + 1) / 2);
    }
    const mean = total / (offsets[user + 1] - offsets[user]);
    return errors ? mean : Math.exp(mean);
  });
}

export const describeError = (error: number, isRating: boolean): string =>
  isRating ? `mean error ${error.toFixed(2)}` : `typical sampled rank ${Math.round(error)}`;
