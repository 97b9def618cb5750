import * as tf from '@tensorflow/tfjs-core';
import { ints } from '../../arrays';
import type { TrainingView } from '../../data/split';
import { ops } from '../../engine/backends';
import type { Edges } from '../../graph/edges';
import { offsetsOf, rowLength, rowOf, selectRows, type Sparse } from '../../graph/sparse';
import { editedView, omits, withoutIn, type Input, type Omission } from '../probe';
import type { Batch } from './trainer';

export interface Neighbourhoods extends Sparse {
  /** Each entry's position among the edges that it was taken from. */
  entries: Int32Array;
}

/** What the passes of one scorer share, by name. */
export type Memory = Map<string, tf.Tensor2D[]>;

interface Circumstances {
  batch?: Batch;
  /** A bit for each training row, set for the batch's. */
  hidden?: Int32Array;
  memory?: Memory;
  /** In a what-if: the one user who is scored, and what they are denied. */
  edit?: { user: number; omission: Omission; view: TrainingView };
}

/** One run through a network: a training step if it has a batch, else an evaluation or a what-if. */
export class Pass {
  readonly batch?: Batch;
  readonly edit?: Circumstances['edit'];
  /** What a what-if has read of its user. */
  readonly read: Record<Input, Set<number>> = { friends: new Set(), items: new Set() };
  hasEditedGraph = false;
  private readonly hidden?: Int32Array;
  private readonly memory?: Memory;

  constructor({ batch, hidden, memory, edit }: Circumstances = {}) {
    [this.batch, this.hidden, this.memory, this.edit] = [batch, hidden, memory, edit];
  }

  /** Whether it scores with all that the model has, so that work on all users is worth remembering. */
  get isEvaluation(): boolean {
    return this.memory !== undefined && !this.edit;
  }

  /** For costly work on all users that no omission changes. */
  remember(name: string, compute: () => tf.Tensor2D[]): tf.Tensor2D[] {
    if (!this.memory) return compute();
    if (!this.memory.has(name)) this.memory.set(name, tf.tidy(compute).map(tf.keep));
    return this.memory.get(name)!;
  }

  /** Some users' rows of a matrix of friends. */
  friends(links: Sparse, users: Int32Array): Sparse {
    return this.edit ? this.without(selectRows(links, users), 0, 'friends') : selectRows(links, users);
  }

  /** A whole matrix with a row of friends for each user, or undefined unless a what-if changes it. */
  editedLinks(links: Sparse): Sparse | undefined {
    this.hasEditedGraph ||= this.edit !== undefined;
    return this.edit && this.without(links, this.edit.user, 'friends');
  }

  /** Likewise the training view, for its history. */
  editedHistory(): TrainingView | undefined {
    if (!this.edit) return undefined;
    const view = editedView(this.edit.view, this.edit.user, this.edit.omission);
    for (const item of rowOf(view.history, this.edit.user)) this.read.items.add(item);
    this.hasEditedGraph = true;
    return view;
  }

  /**
   * Up to `most` neighbours of each node. Training draws which, and leaves out every row of the batch: so no pair is in
   * its own neighbourhood, and a node's neighbourhood still serves all of its pairs.
   */
  neighbours(edges: Edges, nodes: Int32Array, most = Infinity): Neighbourhoods {
    const { batch, hidden } = this;
    const { rows, firstItem, offsets: starts, columns: targets } = edges;
    const mayHide = hidden !== undefined && rows !== undefined;
    const edited = firstItem === undefined ? undefined : this.edit?.user;
    const lengths = ints(nodes.length, (i) => Math.min(rowLength(edges, nodes[i]), most));
    const offsets = offsetsOf(lengths);
    const [entries, columns] = [new Int32Array(offsets[nodes.length]), new Int32Array(offsets[nodes.length])];
    let count = 0;
    for (let i = 0; i < nodes.length; i++) {
      const first = starts[nodes[i]];
      const end = starts[nodes[i] + 1];
      const full = count + lengths[i];
      const isEdited = nodes[i] === edited;
      let entry = first + (batch && end - first > most ? batch.random.below(end - first) : 0);
      for (let left = end - first; left > 0 && count < full; left--, entry = entry + 1 === end ? first : entry + 1) {
        if (mayHide && rows[entry] >= 0 && hidden[rows[entry] >> 5] & (1 << (rows[entry] & 31))) continue;
        if (isEdited && !this.admits(targets[entry], firstItem!)) continue;
        entries[count] = entry;
        columns[count++] = targets[entry];
      }
      offsets[i + 1] = count;
    }
    return { offsets, columns: columns.subarray(0, count), entries: entries.subarray(0, count) };
  }

  dropout(x: tf.Tensor2D, rate: number): tf.Tensor2D {
    return this.batch && rate > 0 ? ops.dropout(x, rate, this.batch.random.uint32()) : x;
  }

  /** This step's part of a sum over `count` links or users, so that each counts once an epoch. */
  share(count: number): Int32Array {
    const { step, steps } = this.batch!;
    return ints(Math.max(Math.ceil((count - step) / steps), 0), (i) => step + i * steps);
  }

  private admits(node: number, firstItem: number): boolean {
    const [input, id] = node < firstItem ? (['friends', node] as const) : (['items', node - firstItem] as const);
    if (omits(this.edit!.omission, input, id)) return false;
    this.read[input].add(id);
    return true;
  }

  private without(matrix: Sparse, row: number, input: Input): Sparse {
    const kept = withoutIn(matrix, row, this.edit!.omission, input);
    for (const id of rowOf(kept, row)) this.read[input].add(id);
    return kept;
  }
}
