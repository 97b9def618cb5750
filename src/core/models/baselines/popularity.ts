import { z } from 'zod';
import { floats, groupByKey, select } from '../../arrays';
import type { ModelDefinition } from '../contract';

export const popularity: ModelDefinition = {
  name: 'popularity',
  label: 'Popularity',
  summary: 'Ranks items by their number of raters, the same for everyone.',
  tasks: { ranking: 'published' },
  colour: '#8A919C',
  reference: {
    source: 'Cremonesi et al., RecSys 2010.',
    formula: 's = |U_i|',
    choices: [],
  },
  settings: z.object({}),
  create({ view: { items, raters } }) {
    const { groupOf, firsts } = groupByKey(items, (item) => raters[item]);
    return {
      standIns: select(firsts, groupOf),
      scorer: () => ({ score: (_, { columns }) => Promise.resolve(floats(columns.length, (i) => raters[columns[i]])) }),
    };
  },
};
