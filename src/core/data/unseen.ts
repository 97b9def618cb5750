import { rowLength, sortedDistinct, type Sparse } from '../graph/sparse';
import type { Random } from '../random';

/** Draws from the items that a user does not have. Nothing is rejected, so a user with most items costs no more. */
export class UnseenItems {
  private readonly seen: Sparse;

  constructor(
    seen: Sparse,
    private readonly items: number,
  ) {
    this.seen = sortedDistinct(seen);
  }

  count(user: number): number {
    return this.items - rowLength(this.seen, user);
  }

  draw(user: number, random: Random): number {
    return this.nth(user, random.below(this.count(user)));
  }

  /** Floyd's sampling: `wanted` distinct items, or all of them if there are fewer. */
  drawDistinct(user: number, wanted: number, random: Random): number[] {
    const available = this.count(user);
    const chosen = new Set<number>();
    for (let bound = Math.max(available - wanted, 0); bound < available; bound++) {
      const position = random.below(bound + 1);
      chosen.add(chosen.has(position) ? bound : position);
    }
    return Array.from(chosen, (position) => this.nth(user, position));
  }

  private nth(user: number, position: number): number {
    const { offsets, columns } = this.seen;
    let [low, high] = [0, rowLength(this.seen, user)];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (columns[offsets[user] + middle] - middle <= position) low = middle + 1;
      else high = middle;
    }
    return position + low;
  }
}
