// DNE-APP (Shen and Chung 2017): an autoencoder of aggregated proximity that keeps close users close.
import * as tf from '@tensorflow/tfjs-core';
import { floats, ints, mean, range, select } from '../../arrays';
import { Adam } from '../../engine/adam';
import { ops } from '../../engine/backends';
import { Dense } from '../../engine/layers';
import { column, pick } from '../../engine/operations/contract';
import { Parameters } from '../../engine/parameters';
import { proximity, undirected } from '../../graph/proximity';
import { entryRows, rowCount, rowLength, rowOf, selectRows, type Sparse } from '../../graph/sparse';
import { Random } from '../../random';

const HIDDEN = 128;
/** Entries kept in a row of proximity. The rest count as zeros, and as many of those are sampled as were kept. */
const ENTRIES = 48;
const [EPOCHS, BATCH, RATE] = [10, 256, 0.003];
/** Entries above `LARGE` weigh ten times as much in the reconstruction. */
const [LARGE, LARGE_WEIGHT] = [0.05, 10];
const CLOSENESS_WEIGHT = 0.1;
/** The spread of the finished vectors. */
const DEVIATION = 0.1;

interface Reconstruction {
  owners: Int32Array;
  columns: Int32Array;
  negatedTargets: Float32Array;
  weightRoots: Float32Array;
}

/** The entries that a batch rebuilds: each kept one, and beside it a random one that counts if it is not kept. */
function reconstruction(rows: Sparse, nodes: number, random: Random): Reconstruction {
  const owners = entryRows(rows.offsets);
  const size = owners.length;
  const isKept = new Int32Array(nodes).fill(-1);
  const [columns, targets, roots] = [new Int32Array(2 * size), new Float32Array(2 * size), new Float32Array(2 * size)];
  for (let entry = 0; entry < size; entry++) {
    if (entry === rows.offsets[owners[entry]])
      for (const node of rowOf(rows, owners[entry])) isKept[node] = owners[entry];
    columns[2 * entry] = rows.columns[entry];
    targets[2 * entry] = -rows.weights![entry];
    roots[2 * entry] = rows.weights![entry] > LARGE ? Math.sqrt(LARGE_WEIGHT) : 1;
    columns[2 * entry + 1] = random.below(nodes);
    roots[2 * entry + 1] = Number(isKept[columns[2 * entry + 1]] !== owners[entry]);
  }
  return { owners: ints(2 * size, (i) => owners[i >> 1]), columns, negatedTargets: targets, weightRoots: roots };
}

/** Codes [nodes, dim] for a graph in which every node has a link. */
async function encodeGraph(graph: Sparse, dim: number): Promise<Float32Array> {
  const [nodes, close] = [rowCount(graph), proximity(graph, ENTRIES)];
  const random = new Random('network embedding');
  const parameters = new Parameters(random);
  const input = parameters.embedding('input', [nodes, HIDDEN], parameters.uniform(nodes));
  const inputBias = parameters.matrix('input.bias', [1, HIDDEN], () => 0);
  const toCode = new Dense(parameters, 'code', { x: HIDDEN }, dim, { activation: 'tanh' });
  const fromCode = new Dense(parameters, 'hidden', { x: dim }, HIDDEN, { activation: 'tanh' });
  const output = parameters.embedding('output', [nodes, HIDDEN], parameters.uniform(HIDDEN));
  const encode = (rows: Sparse): tf.Tensor2D =>
    toCode.apply({ x: ops.affine({ addends: [input.sums(rows)], bias: inputBias, activation: 'tanh' }) });

  const lossOf = (batch: Int32Array): tf.Scalar => {
    const rows = selectRows(close, batch);
    const codes = encode(rows);
    const { owners, columns, negatedTargets, weightRoots } = reconstruction(rows, nodes, random);
    const rebuilt = ops.dot(pick(fromCode.apply({ x: codes }), owners), output.picked(columns));
    const error = ops.multiply(tf.add<tf.Tensor2D>(rebuilt, column(negatedTargets)), column(weightRoots));

    // Each node is drawn towards one of its close nodes, in proportion to their proximity.
    const entries = batch.map((_, i) => rows.offsets[i] + random.below(rowLength(rows, i)));
    const partners = encode(selectRows(close, select(rows.columns, entries)));
    const roots = floats(batch.length * dim, (i) =>
      Math.sqrt(CLOSENESS_WEIGHT * rows.weights![entries[Math.floor(i / dim)]]),
    );
    const apart = ops.multiply(tf.add<tf.Tensor2D>(codes, tf.mul(partners, -1)), tf.tensor2d(roots, codes.shape));
    return tf.mul(tf.add(ops.sumSquares(error), ops.sumSquares(apart)), 1 / batch.length);
  };

  const adam = new Adam(parameters, RATE);
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    const order = random.shuffle(range(nodes));
    const batches = Array.from({ length: Math.ceil(nodes / BATCH) }, (_, i) =>
      order.subarray(i * BATCH, (i + 1) * BATCH),
    );
    await adam.minimise(batches, lossOf);
  }
  const codes = tf.tidy(() => encode(close));
  const values = await codes.data<'float32'>();
  for (const resource of [codes, adam, parameters]) resource.dispose();
  return values;
}

/** A vector for each user, as [users, dim], centred and scaled. Users without links get zeros. */
export async function embedNetwork(trust: Sparse, dim: number): Promise<Float32Array> {
  const links = undirected(trust);
  const linked = range(rowCount(links)).filter((user) => rowLength(links, user) > 0);
  if (linked.length === 0) return new Float32Array(rowCount(links) * dim);

  const nodeOf = new Int32Array(rowCount(links));
  linked.forEach((user, node) => (nodeOf[user] = node));
  const { offsets, columns } = selectRows(links, linked);
  const codes = await encodeGraph({ offsets, columns: select(nodeOf, columns) }, dim);
  return standardised(codes, linked, rowCount(links), dim);
}

/** Centres and scales the codes of the `linked` users, and gives the others zeros. */
export function standardised(codes: Float32Array, linked: Int32Array, users: number, dim: number): Float32Array {
  const vectors = new Float32Array(users * dim);
  const centre = floats(dim, (feature) => mean(floats(linked.length, (node) => codes[node * dim + feature])));
  const centred = codes.map((value, position) => value - centre[position % dim]);
  const scale = DEVIATION / (Math.sqrt(mean(centred.map((value) => value ** 2))) || 1);
  linked.forEach((user, node) => {
    for (let feature = 0; feature < dim; feature++)
      vectors[user * dim + feature] = scale * centred[node * dim + feature];
  });
  return vectors;
}
