import { z } from 'zod';
import { defineModel } from '../contract';
import { fitBiases, offsetOf } from '../shared/offsets';
import { real } from '../shared/settings';

export const bias = defineModel({
  name: 'bias',
  label: 'Biases',
  summary: 'The mean rating, plus how far each user and each item tends to lie from it.',
  colour: '#8A919C',
  tasks: { rating: 'published' },
  reference: {
    source: 'Koren, TKDD 2010.',
    formula: 's = μ + b_u + b_i      ridge regression, by 15 rounds of alternating updates',
    choices: [
      'The penalties are chosen from 1 to 50 on a fifth of the training rows, so that validation rows shape no weight of the models that start from these biases.',
    ],
  },
  settings: z.object({
    userL2: real(0, [0, 10_000], "Penalty on each user's bias; 0 chooses it from the data"),
    itemL2: real(0, [0, 10_000], "Penalty on each item's bias; 0 chooses it from the data"),
  }),
  async create(context, settings) {
    const offset = offsetOf(context.view, await fitBiases(context, settings));
    return {
      scorer: () => ({
        score: (users, candidates) =>
          Promise.resolve(offset.addTo(new Float32Array(candidates.columns.length), users, candidates)),
      }),
    };
  },
});
