// What a model's lists are like, beside being right.
import { countWhere, mean, positionsWhere, select } from '../arrays';
import { topLists } from '../explain/everyone';
import type { LoadedRuns } from '../explain/runs';
import type { Trained } from '../explain/trained';
import { rowLength, selectRows } from '../graph/sparse';
import { Random } from '../random';
import { derivedCache } from '../store/derived';
import type { Workspace } from '../store/workspace';
import { fullLabel } from '../studies/describe';
import type { Study } from '../studies/types';
import { variantsOf } from '../studies/variants';
import { REACH_LENGTH, REACH_USERS, type Reach, type ReachRow } from './types';

/** `listed` and `chosen` hold items, with repeats. One is added to each count, so that a cold item's novelty is finite. */
export function reachFrom(listed: number[], chosen: Int32Array, raters: Int32Array, users: number): Reach {
  return {
    coverage: new Set(listed).size / raters.length,
    novelty: mean(listed.map((item) => -Math.log2((raters[item] + 1) / (users + 1)))),
    bias: (mean(select(raters, listed)) + 1) / (mean(select(raters, chosen)) + 1),
  };
}

async function measure(trained: Trained): Promise<Reach> {
  const { view, test } = trained;
  const tested = positionsWhere(view.users, (user) => rowLength(test, user) > 0);
  const users = new Random('reach').shuffle(tested).subarray(0, REACH_USERS).sort();
  const listed: number[] = [];
  for await (const { lists } of topLists(trained, users, REACH_LENGTH)) listed.push(...lists.flat());
  const active = countWhere(view.users, (user) => rowLength(view.history, user) > 0);
  return reachFrom(listed, selectRows(test, users).columns, view.raters, active);
}

export async function reachOf(workspace: Workspace, loaded: LoadedRuns, study: Study): Promise<ReachRow[]> {
  const rows: ReachRow[] = [];
  for (const {
    variant,
    runs: [{ id, status }],
  } of variantsOf(study)) {
    if (status !== 'done') continue;
    // A workspace never gives a run's id out twice.
    const reach = await derivedCache(workspace.cacheFolder)(`reach ${study.created}`, [Number(id)], async () =>
      measure((await loaded.advisor(id)).trained),
    );
    rows.push({ key: variant.key, label: fullLabel(variant), ...reach });
  }
  return rows;
}
