import { rowLength, sortedDistinct, type Sparse } from '../graph/sparse';
import type { Random } from '../random';

/** Draws from the items that a user does not have. Nothing is rejected, so a user with most items costs no more. */
export class UnseenItems {
  private readonly seen: Sparse;
  private readonly isDrawn: Uint8Array;

  constructor(
    seen: Sparse,
    private readonly items: number,
  ) {
    this.seen = sortedDistinct(seen);
    this.isDrawn = new Uint8Array(items);
  }

  count(user: number): number {
    return this.items - rowLength(this.seen, user);
  }

  draw(user: number, random: Random): number {
    return this.nth(user, random.below(this.count(user)));
  }

  /** Floyd's sampling: `wanted` distinct items, or all of them if there are fewer. */
  drawDistinct(user: number, wanted: number, random: Random): Int32Array {
    const available = this.count(user);
    const drawn = new Int32Array(Math.min(wanted, available));
    for (let i = 0, bound = available - drawn.length; bound < available; i++, bound++) {
      const position = random.below(bound + 1);
      this.isDrawn[(drawn[i] = this.isDrawn[position] ? bound : position)] = 1;
    }
    for (let i = 0; i < drawn.length; i++) {
      this.isDrawn[drawn[i]] = 0;
      drawn[i] = this.nth(user, drawn[i]);
    }
    return drawn;
  }

  private nth(user: number, position: number): number {
    const { offsets, columns } = this.seen;
    const first = offsets[user];
    let low = 0;
    for (let high = offsets[user + 1] - first; low < high;) {
      const middle = (low + high) >> 1;
      if (columns[first + middle] - middle <= position) low = middle + 1;
      else high = middle;
    }
    return position + low;
  }
}
