import type { ModelReference } from '../contract';

export const REFERENCE: ModelReference = {
  source: "Kith's own.",
  formula: `x = [popularity; recency; co-rating; content; friends' choices; second hop; embedding]
s = w · x + MLP(x)      in rating, added to μ + b_u + b_i, with the user's rating habits in x

popularity        log |U_i|, log |I_u|, and how active the item's raters are; in rating, the item's bias and spread
recency           the item's rows lately, and near the times of the user's rows
co-rating         Σ w_v over the item's raters v, with w_v from the items that v shares with u, in four weightings
content           how often the user chose the item's tokens, against how often everyone does
friends' choices  how many of those whom u trusts, and of those who trust u, have the item
second hop        Σ w_v over the item's raters v, with w_v from the paths of two links from u to v
embedding         (Σ q_j over I_u) · q_i, with q the leading singular vectors of the normalised X`,
  choices: [
    'The combiner learns on training rows that are set aside, a tenth at a time, with every signal measured on the other rows. The finished model measures the signals on all training rows. Validation rows only choose the epoch.',
    "Rows are set aside as the split holds them out: at random, the latest for `temporal`, and each user's last for `leave-one-out`. In the last two, no later row is read. A `given` split counts as random.",
    'Ranking minimises a sampled softmax. Each user gets `negatives` items once for each tenth, half of them drawn by popularity, and corrected for that. The rate falls by 35% in each epoch.',
    'In rating, each signal also has columns for the residuals of the ratings behind it.',
    'It never sees the time of the row that it predicts. Without times or content, those signals are left out.',
    "Co-rating reads a user's latest 300 items and about 600 of an item's raters, and the second hop about 300 links of a user. Friends' choices are exact.",
    'Like UPSI, it can learn that an item without training rows must be in the held-out rows; see [cold items](results.md#cold-items).',
  ],
};
