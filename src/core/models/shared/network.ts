// Turns a model's equations into a trainer and a scorer, so that both run the same code.
import { Distinct, ints, select } from '../../arrays';
import type { Model, ModelContext } from '../contract';
import type { Probe } from '../probe';
import { dotScore, rowsOf, type Network, type Rough, type Side } from './equations';
import { times } from './math';
import { networkScorer } from './network-scorer';
import { biasOffset } from './offsets';
import { Pass, type Memory } from './pass';
import { popularityTerm } from './popularity-term';
import { PairTrainer, type Batch, type Step, type TrainerSettings } from './trainer';

export interface NetworkOptions {
  /** Whether ratings start from the biases. By default they do in a model that was made for ranking. */
  fromBiases?: boolean;
  rough?: Rough;
  /** What the model can tell beyond the effects of removal. */
  inspect?: (memory: Memory) => Partial<Probe>;
  dispose?: () => void;
}

/** A step hides its own rows from the neighbourhoods, so it may not take a large part of them. */
const LEAST_STEPS = 8;

export async function networkModel<User extends Side, Item extends Side>(
  context: ModelContext,
  settings: TrainerSettings & { popularity?: boolean },
  typed: Network<User, Item>,
  { fromBiases = context.adapted, rough, inspect, dispose }: NetworkOptions = {},
): Promise<Model & { trainer: PairTrainer }> {
  const { view, task } = context;
  const extend = task === 'ranking' && settings.popularity ? popularityTerm(context) : undefined;
  const network: Network = extend?.(typed) ?? typed;
  const sketch = rough && { ...rough, network: extend?.(rough.network) ?? rough.network };
  const offset = task === 'rating' && fromBiases ? await biasOffset(context) : undefined;
  const hidden = new Int32Array(Math.ceil(view.history.columns.length / 32));
  const [distinctUsers, distinctItems] = [new Distinct(view.users), new Distinct(view.items)];

  const forward = (batch: Batch): Step => {
    const { rows, candidates: items } = batch;
    const width = items.length / rows.length;
    const users = select(
      batch.users,
      ints(items.length, (pair) => batch.stretchOf[Math.floor(pair / width)]),
    );
    const [byUser, byItem] = [distinctUsers.of(users), distinctItems.of(items)];
    for (const row of rows) hidden[row >> 5] |= 1 << (row & 31);
    const equations = network(new Pass({ batch, hidden }));
    const [user, item] = [
      rowsOf(equations.users(byUser.values), byUser.places),
      rowsOf(equations.items(byItem.values), byItem.places),
    ];
    const pairs = { user, item, users, items };
    const scores = (equations.score ?? dotScore)(pairs);
    const penalty = times(equations.penalty(pairs), 1 / rows.length);
    for (const row of rows) hidden[row >> 5] = 0;
    return { scores, penalty, loss: (usual) => equations.loss?.(usual, scores, batch) ?? usual() };
  };

  return {
    trainer: new PairTrainer(context, settings, forward, { offset, leastSteps: LEAST_STEPS, dispose }),
    scorer: () => networkScorer(context, network, { offset, rough: sketch, inspect }),
  };
}
