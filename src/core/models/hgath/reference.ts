import type { ModelReference } from '../contract';

export const REFERENCE: ModelReference = {
  source: '"Social Recommendation Algorithm Based on Self-Supervised Hypergraph Attention".',
  formula: `e   = id embedding + mean of token embeddings
q   = relu(W_q [e_u; e_t])
m   = Σ softmax(w_a · [e_n; e_relation]) e_n      over a share keep of the neighbours, drawn with weight exp(−‖q − e_n‖²)
h   = e + m + tanh(W [e; m])
f_j = tanh(Σ a_jk W_f x_k)      a: softmax over the members of hyperedge j
x_i = tanh(Σ b_ij W_h f_j)      b: softmax over the hyperedges of user i
H   = attention over the social, joint and purchase channels of the mean of their layers
s   = (h_u + H_u) / 2 · h_t + offset
self-supervision = β · mean of softplus(p·z̃ − p·z) + softplus(z̃·g − z·g)      z: a hyperedge's mean p; z̃: shuffled; g: mean z`,
  choices: [
    'Users with fewer than `raters` rows share one id embedding, and so do such items. With one each, it ranks below popularity on sparse data. An item uses at most 10 tokens, each of at least 5 items.',
    'The relations are each rating level, trust, and links between items of at least `raters` raters with a Jaccard similarity above ½, at most 20 for an item.',
    "The paper leaves the consistency score undefined, so it is ConsisRec's. Evaluation takes the nearest neighbours instead of drawing. No gradient reaches W_q through the draw. There is one such layer.",
    "The paper's `relu(W [e; m])` confines h to one orthant, and its sigmoids do the same to f and x. Kith uses tanh, and adds e and m to h.",
    "The channels are MHCN's. Each user centres one hyperedge in each: the user and their `members` strongest partners. They hold users only, since Eq. 9 joins tables of different lengths.",
    'The hypergraphs are propagated `refreshes` times an epoch. Steps in between read the last result, and their gradient is passed on at the next refresh.',
    "In rating the offset is the `bias` model, without the row being predicted, and the loss is RMSE. In ranking it is a learned weight times the log of the item's other raters, and the loss is BPR.",
    'A list of recommendations takes the `shortlist` best items by the score with `keep=1`, and scores those exactly.',
  ],
};
