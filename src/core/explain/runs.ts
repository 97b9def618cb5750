// The finished runs that are in memory.
import { range, select } from '../arrays';
import { indexOfId, type Dataset } from '../data/dataset';
import { InputError } from '../errors';
import { rowOf } from '../graph/sparse';
import { NOTHING } from '../models/probe';
import { Recent } from '../recent';
import type { Workspace } from '../store/workspace';
import { ABLATION_LINE_UP } from '../studies/presets';
import type { Run, Study } from '../studies/types';
import { writeStreamed } from '../writing';
import { Advisor } from './advisor';
import { RECOMMENDATION_HEAD, recommendationLines } from './everyone';
import { finishedRun, groundOf, loadRun, type Ground } from './trained';
import type { Asked, RanksAcross } from './types';

export class LoadedRuns {
  private readonly grounds = new Recent<Ground>(1);
  private readonly advisors = new Recent<Promise<Advisor>>(
    ABLATION_LINE_UP.length,
    (advisor) =>
      void advisor.then(
        ({ trained }) => trained.dispose(),
        () => {},
      ),
  );

  constructor(
    private readonly workspace: Workspace,
    private readonly datasetOf: (id: string) => Dataset,
    private readonly threads?: number,
  ) {}

  ground(id: string): Ground {
    const { study, run } = finishedRun(this.workspace, id);
    return this.groundFor(study, run);
  }

  groundFor({ dataset, protocol }: Study, run: Run): Ground {
    return this.grounds.get(
      JSON.stringify([dataset.id, protocol, run.fold, run.links, run.links === 'shuffled' && run.seed]),
      () => groundOf(this.datasetOf(dataset.id).data, protocol, run),
    );
  }

  async advisor(id: string): Promise<Advisor> {
    const { study, run } = finishedRun(this.workspace, id);
    const advisor = this.advisors.get(
      run.id,
      async () => new Advisor(await loadRun(this.workspace, study, run, this.ground(id), this.threads)),
    );
    // A failure may have been mended by the next time.
    advisor.catch(() => this.advisors.forget(run.id));
    return advisor;
  }

  /** Under the variants of UPSI that the study ran with this run's seed and fold. */
  async ranksAcross(id: string, { user: userId, top }: Asked): Promise<RanksAcross> {
    const { study, run } = finishedRun(this.workspace, id);
    const isSibling = (other: typeof run): boolean =>
      other.status === 'done' &&
      other.role !== 'trial' &&
      other.links === run.links &&
      other.seed === run.seed &&
      other.fold === run.fold;
    const runs = ABLATION_LINE_UP.flatMap((model) =>
      model === run.model ? run : (study.runs.find((other) => other.model === model && isSibling(other)) ?? []),
    );
    const columns = [];
    for (const sibling of runs) {
      const advisor = await this.advisor(sibling.id);
      const user = indexOfId(advisor.trained.data, 'user', userId);
      columns.push({
        advisor,
        user,
        ordering: await advisor.ordering(user, NOTHING),
        model: { ...advisor.trained.info, run: sibling.id },
      });
    }
    const last = columns.at(-1);
    if (!last) return { models: [], rows: [] };
    const tested = rowOf(last.advisor.trained.test, last.user);
    const places = last.ordering.ranksOf([...tested]);
    const best = select(
      tested,
      range(tested.length).sort((a, b) => places[a] - places[b]),
    ).subarray(0, top);
    const items = [...new Set([...columns.toReversed().flatMap(({ ordering }) => ordering.top(top)), ...best])];
    const ranks = columns.map(({ ordering }) => ordering.ranksOf(items));
    const rows = items.map((item, i) => ({
      ...last.advisor.named(item),
      isHit: tested.includes(item),
      ranks: ranks.map((own) => own[i]),
    }));
    return { models: columns.map(({ model }) => model), rows: rows.sort((a, b) => a.ranks.at(-1)! - b.ranks.at(-1)!) };
  }

  /** Writes everyone's top items under each run as one CSV file, which appears only once it is whole. */
  async writeRecommendations(
    runs: string[],
    top: number,
    path: string,
    report?: (fraction: number) => void,
  ): Promise<void> {
    if (runs.length === 0) throw new InputError('No run has finished.');
    const advisorOf = (run: string): Promise<Advisor> => this.advisor(run);
    async function* lines(): AsyncGenerator<string> {
      yield RECOMMENDATION_HEAD;
      for (const [place, run] of runs.entries()) {
        for await (const { text, fraction } of recommendationLines((await advisorOf(run)).trained, run, top)) {
          report?.((place + fraction) / runs.length);
          yield text;
        }
      }
    }
    await writeStreamed(path, lines());
  }
}
