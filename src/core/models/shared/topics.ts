// Latent Dirichlet allocation (Blei et al. 2003) by batch variational Bayes, with both priors 1/topics.
import * as tf from '@tensorflow/tfjs-core';
import { Distinct, floats, groupByKey, range, tally } from '../../arrays';
import { ops } from '../../engine/backends';
import { pick } from '../../engine/operations/contract';
import { rowCount, rowOf, selectRows, type Sparse } from '../../graph/sparse';
import { Random } from '../../random';

const ITERATIONS = 12;
const ROUNDS = 20;

/** e^E[ln β], from the topics' Dirichlet parameters λ [words, topics]. */
function expectedTopics(lambda: tf.Tensor2D): tf.Tensor2D {
  const words = lambda.shape[0];
  const totals = ops.spmm({ offsets: Int32Array.of(0, words), columns: range(words) }, lambda);
  return ops.multiply(ops.expDigamma(lambda), pick(tf.reciprocal(ops.expDigamma(totals)), new Int32Array(words)));
}

export interface Topics {
  /** Each document's distribution θ, as [documents, topics]. */
  theta: Float32Array;
  /** The words that occur, and for each of them λ. */
  vocabulary: Int32Array;
  lambda: Float32Array;
}

/** Equal documents are worked on once. */
export async function fitTopics(allDocuments: Sparse, topics: number): Promise<Topics> {
  const { groupOf, firsts } = groupByKey(rowCount(allDocuments), (row) => rowOf(allDocuments, row).join());
  const { offsets, columns } = selectRows(allDocuments, firsts);
  const distinct = new Distinct(columns.reduce((most, word) => Math.max(most, word + 1), 0));
  const documents = { offsets, columns: columns.map((word) => distinct.placeOf(word)) };
  const vocabulary = distinct.drain();
  const words = vocabulary.length;

  const random = new Random('topics');
  const [prior, copies] = [1 / topics, tally(groupOf, firsts.length)];
  const start = floats(words * topics, () => Math.exp(0.1 * random.normal()));
  let state = { lambda: tf.tensor2d(start, [words, topics]), gammas: tf.zeros<tf.Rank.R2>([0, topics]) };
  for (let iteration = 0; iteration <= ITERATIONS; iteration++) {
    const previous = state;
    state = tf.tidy(() => {
      const wordTopics = expectedTopics(previous.lambda);
      const { gammas, expected } = ops.inferTopics({ documents, wordTopics, copies, prior, rounds: ROUNDS });
      return { gammas, lambda: ops.affine({ addends: [expected], bias: tf.fill([1, topics], prior) }) };
    });
    tf.dispose(previous);
  }

  const [gammas, lambda] = [await state.gammas.data<'float32'>(), await state.lambda.data<'float32'>()];
  tf.dispose(state);
  // A document's γ adds up to its length plus the prior's total of one.
  const theta = floats(groupOf.length * topics, (position) => {
    const document = groupOf[Math.floor(position / topics)];
    return gammas[document * topics + (position % topics)] / (offsets[document + 1] - offsets[document] + 1);
  });
  return { theta, vocabulary, lambda };
}
