// Eq. 6–18, for one motif channel.
import type * as tf from '@tensorflow/tfjs-core';
import { ops } from '../../engine/backends';
import { Dense } from '../../engine/layers';
import { pick } from '../../engine/operations/contract';
import type { Parameters } from '../../engine/parameters';
import { recomputed } from '../../engine/recomputed';
import { averaging, entryRows, fromRows, rowCount, rowOf, transpose, type Sparse } from '../../graph/sparse';
import { Random } from '../../random';
import { againstMean, selfGate, shuffledRowsAndColumns } from '../shared/channels';
import { activate, meanLogLoss, minus, plus, times, total, whole } from '../shared/math';
import type { HgathSettings } from './settings';

type Matrix = tf.Tensor2D;

/** Each user centres one hyperedge: the user, and then their strongest partners. */
export function hyperedgesOf(partners: Sparse): Sparse {
  return fromRows(rowCount(partners), (user) => [user, ...rowOf(partners, user)]);
}

type Incidence = 'members' | 'memberships';

/** Is shown each layer's attention: on the members of each hyperedge, or on the hyperedges of each user. */
export type Observer = (on: Incidence, weights: Matrix) => void;

export class Channel {
  private readonly gate: (x: Matrix) => Matrix;
  private readonly signalGate: (x: Matrix) => Matrix;
  private readonly signalWeights: Matrix[];
  private readonly layers: ((x: Matrix, observe?: Observer) => Matrix)[];
  /** Both with even weights. */
  readonly members: Sparse;
  readonly memberships: Sparse;

  constructor(parameters: Parameters, name: string, hyperedges: Sparse, { dim, layers, encoder }: HgathSettings) {
    const members = (this.members = averaging(hyperedges));
    const memberships = (this.memberships = averaging(transpose(hyperedges, rowCount(hyperedges))));
    const memberOf = entryRows(memberships.offsets);
    const [attends, returns] = [encoder === 'hgat' || encoder === 'gat', encoder === 'hgat' || encoder === 'hgcn'];
    this.gate = selfGate(parameters, `${name}.gate`, dim);
    [this.signalGate, this.signalWeights] = parameters.withMatrices(() => selfGate(parameters, `${name}.signal`, dim));

    const layerAt = (layer: number): Channel['layers'][number] => {
      const linear = (part: string, width: number): ((x: Matrix) => Matrix) => {
        const dense = new Dense(parameters, `${name}.${part}${layer + 1}`, { x: dim }, width, { bias: false });
        return (x) => dense.apply({ x });
      };
      const [toEdge, toNode] = [linear('toEdge', dim), linear('toNode', dim)];
      const [a1, a2, a3] = ['member', 'edge', 'node'].map((part) => linear(part, 1));
      return (x, observe) => {
        const attend = (on: Incidence, logits: Matrix, values: Matrix): Matrix => {
          const weights = ops.softmaxWithin(logits, this[on].offsets);
          observe?.(on, weights);
          return ops.weightedSums(this[on], weights, values);
        };
        // From nodes to hyperedges. The pairwise encoders stop here.
        const nodes = toEdge(x);
        const gathered = attends
          ? attend('members', whole(pick(a1(activate('leaky', nodes)), members.columns)), nodes)
          : ops.spmm(members, nodes);
        const f = activate('tanh', gathered);
        if (!returns) return f;

        // And back.
        const edges = toNode(f);
        if (!attends) return activate('tanh', ops.spmm(memberships, edges));
        const logits = activate('leaky', pick(a2(edges), memberships.columns), pick(a3(nodes), memberOf));
        return activate('tanh', attend('memberships', logits, edges));
      };
    };
    // A layer's inner results are each as large as the table of users, so the tape does not keep them.
    this.layers = Array.from({ length: layers }, (_, layer) => {
      const [apply, weights] = parameters.withMatrices(() => layerAt(layer));
      return (x, observe) => (observe ? apply(x, observe) : recomputed(x, weights, apply));
    });
  }

  /** The mean of all layers, for every user. */
  encode(users: Matrix, observe?: Observer): Matrix {
    const outputs = [this.gate(users)];
    for (const layer of this.layers) outputs.push(layer(outputs.at(-1)!, observe));
    return times(plus(...outputs), 1 / outputs.length);
  }

  /** Eq. 16–18: a user should match their own hyperedge, and a hyperedge the graph, better than a shuffled one. */
  selfSupervision(h: Matrix, random: Random): tf.Scalar {
    const seed = random.uint32();
    return recomputed(h, this.signalWeights, (x) => {
      const p = this.signalGate(x);
      const z = ops.spmm(this.members, p);
      const lead = minus(z, shuffledRowsAndColumns(z, new Random(seed)));
      return total(meanLogLoss(ops.dot(p, lead)), meanLogLoss(againstMean(lead, z)));
    });
  }
}
