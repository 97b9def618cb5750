// UPSI and its ablations, which differ only in what the social network adds to a user.
import type { z } from 'zod';
import { FOR_RANKING, type ModelContext, type ModelDefinition, type ModelInfo } from '../contract';
import { biasOffset } from '../shared/offsets';
import { attentionOnFriends, meanOfFriends, noInfluence, ownVector, type Influence } from './influence';
import { ItemFeatures } from './items';
import { UpsiNetwork } from './network';
import { REFERENCES } from './reference';
import { friendSettings, preferenceSettings } from './settings';

function variant<Schema extends typeof preferenceSettings | typeof friendSettings>(
  info: Omit<ModelInfo, 'remarks'>,
  settings: Schema,
  influence: (context: ModelContext, values: z.output<Schema>) => Influence | Promise<Influence>,
): ModelDefinition<Schema> {
  return {
    ...info,
    tasks: FOR_RANKING,
    defaults: { rating: { lr: 0.002, l2: 0.01 } } as ModelDefinition<Schema>['defaults'],
    reference: REFERENCES[info.name],
    usesLinks: influence !== noInfluence,
    settings,
    footprint: (values, { users, items, rows, links }) => {
      const friends = 'friends' in values ? Math.min(values.friends, (2 * links) / users) : 0;
      const perRow = (3 * friends + 14 * (values.history + values.stretch)) / values.stretch;
      // The network embedding comes first, and is as wide for any `dim`.
      const embedding = influence === noInfluence ? 0 : 4000 * Math.min(users, 2 * links);
      const item = 1 + 8 * Math.min(rows / values.raters / items / 2, 1);
      return { user: 6, item, pair: 18 + perRow / (1 + values.negatives), bytes: embedding };
    },
    async create(context, values) {
      // The embedding comes first, so that it is made while a run of UP makes the topics.
      const social = await influence(context, values);
      const offset = context.adapted ? await biasOffset(context) : undefined;
      return new UpsiNetwork(context, values, await ItemFeatures.create(context, values), social, offset);
    },
  };
}

export const up = variant(
  {
    name: 'up',
    label: 'UP',
    summary: 'Preference alone: a GRU over the topics of recent items.',
    colour: '#E69F00',
    extends: { component: 'Recent items' },
  },
  preferenceSettings,
  noInfluence,
);

export const ups = variant(
  {
    name: 'ups',
    label: 'UPS',
    summary: "UP plus the user's own vector, started from their place in the network.",
    colour: '#009E73',
    extends: { model: 'up', component: 'User vector' },
  },
  preferenceSettings,
  ownVector,
);

export const upsA = variant(
  {
    name: 'ups-a',
    label: 'UPS-A',
    summary: "UPS plus the mean of the friends' vectors.",
    colour: '#CC79A7',
    extends: { model: 'ups', component: 'Mean of friends' },
  },
  friendSettings,
  meanOfFriends,
);

export const upsi = variant(
  {
    name: 'upsi',
    label: 'UPSI',
    summary: "UPS with attention over the user's features and friends, for each candidate item.",
    colour: '#2A7FD4',
    extends: { model: 'ups-a', component: 'Attention' },
  },
  friendSettings,
  attentionOnFriends,
);
