import { z } from 'zod';
import { dropout, layers, neighbours, popularity, real, shortlist, trainingSettings, whole } from '../shared/settings';

export const hgathSettings = trainingSettings.extend({
  dropout: dropout(0.3),
  raters: whole(
    5,
    [1, 1_000_000],
    'Training rows that a user or item needs for an id embedding of its own, and an item for links',
  ),
  neighbours: neighbours(30),
  keep: real(0.6, [0.01, 1], 'Share of the neighbours that consistency sampling keeps; 1 turns it off'),
  encoder: z
    .enum(['hgat', 'hgcn', 'gat', 'gcn', 'none'])
    .default('hgat')
    .describe('Hypergraph attention (hgat) or means (hgcn), their pairwise forms (gat, gcn), or none'),
  layers: layers(2),
  members: whole(20, [1, 1000], "Partners in each user's hyperedge"),
  beta: real(0.01, [0, 100], 'Weight of self-supervision; 0 turns it off'),
  refreshes: whole(4, [1, 1_000_000], 'How often in an epoch the hypergraphs are propagated and trained'),
  popularity: popularity(true),
  shortlist: shortlist(200),
});

export type HgathSettings = z.output<typeof hgathSettings>;
