// What it costs to rank all items, and how near a list from a shortlist comes to the exact one.
import { mean } from '../src/core/arrays';
import { withDesk } from './desk';
import { realData, runKith, runOf } from './programs';
import { FULL, NDCG, printTable, printTargets, scoresOf, seconds, type Target } from './report';

const LIMITS = { bpr: 10, lightgcn: 10, upsi: 60, hgath: 60 };
const SHORTLISTED = ['hgath', 'consisrec', 'scan'];

export function fullRanking(): void {
  // A dot product costs the same however well it was trained. The others scan further for each hit.
  const study = runKith(
    realData('ciao'),
    Object.keys(LIMITS).join(),
    '--jobs 1 --set bpr.epochs=3 --set lightgcn.epochs=3',
  );
  const runs = study.result.runs;
  printTable(
    ['On Ciao', 'Test', 'Whole run', 'Peak memory', 'NDCG, sampled / all items'],
    runs.map((run) => [
      run.model,
      seconds(run.seconds!.evaluate),
      seconds(run.seconds!.total),
      `${run.peakMiB} MiB`,
      scoresOf(run, NDCG, FULL),
    ]),
  );
  printTargets(
    Object.entries(LIMITS).map(([model, limit]): Target => {
      const { evaluate } = runOf(study, model).seconds!;
      return [`${model} ranks all of Ciao for every test user in ${limit} s`, seconds(evaluate), evaluate < limit];
    }),
  );
}

/** The two runs of a model differ only in `shortlist`, so they have the same weights. */
export async function shortlist(): Promise<void> {
  const study = runKith(
    realData('lastfm'),
    SHORTLISTED.join(),
    '--sweep shortlist=200,100000 --set epochs=4 --full-users 1',
  );
  const rows: string[][] = [];
  await withDesk(study, async (desk) => {
    const query = { of: 'users', search: '', sort: 'outgoing', isDescending: true, count: 1 } as const;
    for (const model of SHORTLISTED) {
      const shares: number[] = [];
      for (let from = 0; from < 1800; from += 18) {
        const [{ id: user }] = (await desk.ask('directory', study.result.dataset, { ...query, from })).rows;
        const lists: Set<string>[] = [];
        for (const { id } of study.result.runs.filter((run) => run.model === model))
          lists.push(new Set((await desk.ask('recommend', id, { user, top: 10 })).items.map(({ item }) => item)));
        shares.push(lists[0].intersection(lists[1]).size / 10);
      }
      rows.push([model, mean(shares).toFixed(3), String(shares.filter((share) => share === 1).length)]);
    }
  });
  printTable(['On LastFM', 'Share of the exact top 10', 'Of 100 users, with all ten'], rows);
}
