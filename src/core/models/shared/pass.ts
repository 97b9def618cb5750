import type { Tensor2D } from '@tensorflow/tfjs-core';
import { ints } from '../../arrays';
import { ops } from '../../engine/backends';
import type { Edges } from '../../graph/edges';
import { offsetsOf, rowLength, type Sparse } from '../../graph/sparse';
import type { Batch } from './trainer';

export interface Neighbourhoods extends Sparse {
  /** Each entry's position among the edges that it was taken from. */
  entries: Int32Array;
}

/** One run through a network: a training step if it has a batch, else an evaluation. */
export class Pass {
  /** `hidden` marks the batch's training rows. */
  constructor(
    readonly batch?: Batch,
    private readonly hidden?: Uint8Array,
  ) {}

  /**
   * Up to `most` neighbours of each node. Training draws which, and leaves out every row of the batch: so no pair is in
   * its own neighbourhood, and a node's neighbourhood still serves all of its pairs.
   */
  neighbours(edges: Edges, nodes: Int32Array, most = Infinity): Neighbourhoods {
    const { batch, hidden } = this;
    const { rows } = edges;
    const lengths = ints(nodes.length, (i) => Math.min(rowLength(edges, nodes[i]), most));
    const offsets = offsetsOf(lengths);
    const [entries, columns] = [new Int32Array(offsets[nodes.length]), new Int32Array(offsets[nodes.length])];
    let count = 0;
    for (let i = 0; i < nodes.length; i++) {
      const [first, degree, full] = [edges.offsets[nodes[i]], rowLength(edges, nodes[i]), count + lengths[i]];
      let place = batch && degree > most ? batch.random.below(degree) : 0;
      for (let seen = 0; seen < degree && count < full; seen++, place = place + 1 === degree ? 0 : place + 1) {
        if (hidden && rows && rows[first + place] >= 0 && hidden[rows[first + place]]) continue;
        entries[count] = first + place;
        columns[count++] = edges.columns[first + place];
      }
      offsets[i + 1] = count;
    }
    return { offsets, columns: columns.subarray(0, count), entries: entries.subarray(0, count) };
  }

  dropout(x: Tensor2D, rate: number): Tensor2D {
    return this.batch && rate > 0 ? ops.dropout(x, rate, this.batch.random.uint32()) : x;
  }

  /** This step's part of a sum over `count` links or users, so that each counts once an epoch. */
  share(count: number): Int32Array {
    const { step, steps } = this.batch!;
    return ints(Math.max(Math.ceil((count - step) / steps), 0), (i) => step + i * steps);
  }
}
