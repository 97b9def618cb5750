// Skip-gram with negative sampling (Mikolov et al. 2013) on random walks.
import { floats, ints, range } from '../../arrays';
import { Adam } from '../../engine/adam';
import { ops } from '../../engine/backends';
import { pick } from '../../engine/operations/contract';
import { Parameters } from '../../engine/parameters';
import { undirected } from '../../graph/proximity';
import { rowLength } from '../../graph/sparse';
import { Random } from '../../random';
import type { ModelContext } from '../contract';
import { meanLogLoss, scaleRows } from './math';
import { standardised } from './network-embedding';

const [WALKS, LENGTH, WINDOW, NEGATIVES] = [10, 20, 5, 2];
const [STEPS_A_ROUND, RATE] = [24, 0.03];

export const WALK_CHOICE = `Skip-gram trains on ${WALKS} walks of length ${LENGTH} from each user. Each position draws one context within ${WINDOW} steps, and ${NEGATIVES} negatives.`;

/** [users, dim], centred and scaled, with zeros outside `starts`. `next` takes one step of a walk. */
export async function embedWalks(
  users: number,
  starts: Int32Array,
  next: (user: number, random: Random) => number,
  dim: number,
): Promise<Float32Array> {
  if (starts.length === 0) return new Float32Array(users * dim);
  const random = new Random('walks');
  const parameters = new Parameters(random);
  const [input, output] = ['input', 'output'].map((name) =>
    parameters.embedding(name, [users, dim], parameters.normal(0.05)),
  );
  const width = 1 + NEGATIVES;

  function* batches(): Generator<Int32Array> {
    const size = Math.ceil(starts.length / STEPS_A_ROUND);
    for (let round = 0; round < WALKS; round++) {
      const order = random.shuffle(starts.slice());
      for (let first = 0; first < order.length; first += size) {
        const walks = new Int32Array(LENGTH * Math.min(size, order.length - first));
        for (let i = 0; i < walks.length; i++)
          walks[i] = i % LENGTH ? next(walks[i - 1], random) : order[first + i / LENGTH];
        yield walks;
      }
    }
  }
  const adam = new Adam(parameters, RATE);
  await adam.minimise(batches(), (walks) => {
    const owners = ints(walks.length * width, (i) => Math.floor(i / width));
    const contexts = owners.map((position, i) => {
      if (i % width > 0) return walks[random.below(walks.length)];
      const [place, reach] = [position % LENGTH, (1 + random.below(WINDOW)) * (random.below(2) ? 1 : -1)];
      return walks[position + (place + reach >= 0 && place + reach < LENGTH ? reach : -reach)];
    });
    const scores = ops.dot(pick(input.rows(walks), owners), output.picked(contexts));
    return meanLogLoss(
      scaleRows(
        scores,
        floats(owners.length, (i) => (i % width ? -1 : 1)),
      ),
    );
  });
  const { values } = (await parameters.read()).input;
  for (const resource of [adam, parameters]) resource.dispose();
  const codes = floats(starts.length * dim, (i) => values[starts[Math.floor(i / dim)] * dim + (i % dim)]);
  return standardised(codes, starts, users, dim);
}

/** node2vec with uniform walks over the undirected links. */
export function node2vec({ view: { trust, users }, derive }: ModelContext, dim: number): Promise<Float32Array> {
  return derive('node2vec', [trust.offsets, trust.columns, dim], () => {
    const links = undirected(trust);
    const linked = range(users).filter((user) => rowLength(links, user) > 0);
    return embedWalks(
      users,
      linked,
      (user, random) => links.columns[links.offsets[user] + random.below(rowLength(links, user))],
      dim,
    );
  });
}
