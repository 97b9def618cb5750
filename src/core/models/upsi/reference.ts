import type { ModelReference } from '../contract';

const PAPER =
  '"The application of social recommendation algorithm integrating attention model in movie recommendation"';
const ABLATION = 'An ablation in the UPSI paper.';

export const REFERENCES: Record<string, ModelReference> = {
  up: {
    source: ABLATION,
    formula: `v    = θW + Σ token embeddings + id embedding      θ: the item's LDA topics
ṽ_t  = Σ θ over the last w items, scaled to a mean of 1
r, z = σ(v_t W + h U + b)
h    = z ∘ h + (1 − z) ∘ tanh((v_t ∘ ṽ_t) W_v + (r ∘ h) W_h + b_h)
o    = relu(W_o tanh(h) + b_o)
s    = tower([parts; v; parts ∘ v; log counts]) + linear([parts ∘ v; ln(1 + |U_i|)])      parts = o`,
    choices: [
      "LDA has `dim` topics. An item's words are its content tokens and, if it has `raters` of them, its training raters.",
      'Token and id embeddings, with dropout, are added to the topics. An item uses at most 5 tokens, each of at least 5 items.',
      'Items with fewer than `raters` raters share one id embedding. With one each, the model memorises rare items and is no better than popularity.',
      "The GRU reads the last `history` items before the target. In training, a stretch of one user's rows shares one pass, so it reads up to `history + stretch − 1`. `stretch=1` reads exactly `history` and takes about twice as long.",
      'The tower is dim → dim/2 → dim/4 → 1 with ReLU. The products, the two log counts and the linear term are additions. Both counts leave the target out.',
      'The paper gives `dim`, `window` and `l2`. The other defaults are choices.',
    ],
  },
  ups: {
    source: ABLATION,
    formula: 'as UP, with parts = o, u      u: started by DNE-APP (Shen and Chung 2017)',
    choices: [
      'Those of UP.',
      'Proximity is `P + P²/2 + P³/4` for the random walk P on undirected links, without its diagonal, each row scaled to a maximum of 1.',
      'The autoencoder (users → 128 → dim, 10 epochs) rebuilds the 48 largest entries of a row and as many sampled zeros, and pulls each code towards one sampled close user. The dense form is quadratic.',
      'u trains on after its start, and starts at zero without links. So the gain over UP measures a vector for each user as well as the network.',
    ],
  },
  'ups-a': {
    source: ABLATION,
    formula: "as UPS, with parts = o, u, the mean of the friends' u",
    choices: ['Those of UPS.', 'The friends are the `friends` most active users whom the user trusts.'],
  },
  upsi: {
    source: `${PAPER}.`,
    formula: `R_i = relu([f_i; ln(1 + n_i)] W_rF + [u; ln(1 + w)] W_ru + b_r)      f_i, n_i: a friend's u and training count
α1  = softmax over features of relu(W_au u + W_ar mean(R) + W_av v + b1)
α2  = softmax over friends of a · relu(W_af f_i + (W_au u) ∘ R_i + W_av v + b2)
as UPS, with parts = o, dim · α1 ∘ u, Σ α2_i f_i`,
    choices: [
      'Those of UPS-A.',
      'α1 runs over features. The paper multiplies it by u, which a softmax over friends would return unchanged.',
      'The paper drops friends with fewer items than the window. Kith does so only with `activeOnly=true`.',
    ],
  },
};
