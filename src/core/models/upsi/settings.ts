import { z } from 'zod';
import { real, stretch, trainingSettings, whole } from '../shared/settings';

export const preferenceSettings = trainingSettings.extend({
  stretch: stretch(8),
  window: whole(15, [1, 1000], 'The window w: recent items whose topics weigh each item that the GRU reads'),
  history: whole(20, [1, 1000], 'Recent items that the GRU reads'),
  raters: whole(5, [1, 1_000_000], 'Raters that an item needs for an id embedding of its own'),
  dropout: real(0.3, [0, 0.95], 'Share of item features dropped in training'),
});

export const friendSettings = preferenceSettings.extend({
  friends: whole(20, [1, 1000], 'Most friends of a user, taking the most active'),
  activeOnly: z.boolean().default(false).describe('Drop friends with fewer items than the window, as the paper does'),
});

export type PreferenceSettings = z.output<typeof preferenceSettings>;
export type FriendSettings = z.output<typeof friendSettings>;
