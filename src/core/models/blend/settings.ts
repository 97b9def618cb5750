import type { z } from 'zod';
import { real, trainingSettings, whole } from '../shared/settings';

export const blendSettings = trainingSettings.extend({
  dim: whole(64, [4, 512], 'Length of the embedding'),
  l2: real(0.0001, [0, 100], "Penalty λ on the combiner's weights"),
  hidden: whole(32, [2, 512], "Width of the combiner's first layer"),
  folds: whole(
    10,
    [1, 10],
    'Most tenths of the training rows that are set aside in turn, for the combiner to learn on',
  ),
  examples: whole(800_000, [100, 20_000_000], 'Most pairs that the combiner learns on, negatives included'),
});

export type BlendSettings = z.output<typeof blendSettings>;
