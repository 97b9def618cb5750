// Whether the friend that an explanation names first is the one that matters.
import { join } from 'node:path';
import { plantedInfluence } from '../scripts/sample/generate';
import { deviation, mean } from '../src/core/arrays';
import type { Questions } from '../src/core/desk';
import { Random } from '../src/core/random';
import { withDesk } from './desk';
import { realData, runKith, runOf } from './programs';
import { printTable } from './report';

const USERS = 300;
const interval = (values: number[]): string =>
  `${mean(values).toFixed(3)} ± ${((1.96 * deviation(values)!) / Math.sqrt(values.length)).toFixed(3)}`;

export async function explanations(): Promise<void> {
  const sample = runKith(join(import.meta.dirname, '..', 'resources', 'sample'), 'ups-a,upsi,hgath');
  const planted: string[][] = [];
  await withDesk(sample, async (desk) => {
    for (const model of ['ups-a', 'upsi', 'hgath']) {
      const [{ id }, [found, chance]] = [runOf(sample, model), [[], []] as number[][]];
      for (const [user, choices] of Map.groupBy(plantedInfluence(), (choice) => choice.user)) {
        const { heldOut } = await desk.ask('recommend', id, { user, top: 1 });
        for (const { item, friend } of choices.filter((choice) =>
          heldOut.some((placed) => placed.item === choice.item),
        )) {
          const [{ friends }] = await desk.ask('explain', id, { user, top: 1 }, [item]);
          found.push(Number(friends[0]?.friend === friend));
          chance.push(friends.some((each) => each.friend === friend) ? 1 / friends.length : 0);
        }
      }
      planted.push([model, String(found.length), interval(found), mean(chance).toFixed(3)]);
    }
  });
  printTable(['Model', 'Planted test rows', 'Influencer named first', 'By chance'], planted);

  const real = runKith(realData('ciaodvd'), 'upsi,hgath');
  const drops: string[][] = [];
  await withDesk(real, async (desk) => {
    const query: Parameters<Questions['directory']>[1] = {
      of: 'users',
      search: '',
      sort: 'outgoing',
      isDescending: true,
      from: 0,
      count: 1000,
    };
    const trusters = (await desk.ask('directory', real.result.dataset, query)).rows.filter(
      ({ outgoing, interactions }) => outgoing > 1 && interactions > 0,
    );
    for (const model of ['upsi', 'hgath']) {
      const [{ id }, random] = [runOf(real, model), new Random('friend')];
      const [named, drawn, byAttention]: number[][] = [[], [], []];
      for (const { id: user } of trusters.filter(() => random.below(trusters.length) < USERS)) {
        const [{ item }] = (await desk.ask('recommend', id, { user, top: 1 })).items;
        const [{ friends }] = await desk.ask('explain', id, { user, top: 1 }, [item]);
        if (friends.length < 2) continue;
        named.push(friends[0].effect);
        drawn.push(friends[random.below(friends.length)].effect);
        byAttention.push(
          friends.toSorted((a, b) => b.attention! - a.attention! || a.friend.localeCompare(b.friend))[0].effect,
        );
      }
      drops.push([
        model,
        String(named.length),
        ...[named, byAttention, drawn, named.map((effect, i) => effect - drawn[i])].map(interval),
      ]);
    }
  });
  printTable(
    ['Model', 'Users', 'Friend named first', 'Most attended friend', 'Random friend', 'Named minus random'],
    drops,
  );
}
