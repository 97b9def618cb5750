// Answers the questions that need a whole dataset in memory. The app asks them of a worker, so that it never stalls.
import type { ReachRow, Slices } from './analysis/types';
import type { Dataset } from './data/dataset';
import { profileOf, type Profile } from './data/profile';
import { Directory, type DirectoryPage, type DirectoryQuery } from './data/profile/directory';
import { funnelOf, type Funnel } from './data/profile/funnel';
import { protocolOf, type ProtocolRequest } from './data/protocol';
import type { LoadedRuns } from './explain/runs';
import type { Asked, Explanation, RanksAcross, Recommendations, Suggestion } from './explain/types';
import { Explorer } from './explore/explorer';
import type { GraphQuery, HyperedgeDetail, HyperedgeKey, Scene } from './explore/scene';
import { Recent } from './recent';
import type { Workspace } from './store/workspace';
import { layered } from './studies/presets';
import type { StudyPlan, StudyRequest } from './studies/types';

export class Desk {
  private readonly datasets = new Recent<Dataset>(1);
  private readonly directories = new Recent<Directory>(2);
  private readonly explorers = new Recent<Explorer>(1);
  private loaded?: LoadedRuns;

  constructor(private readonly workspace: Workspace) {}

  profile(dataset: string): Profile {
    return profileOf(this.dataset(dataset));
  }

  directory(dataset: string, query: DirectoryQuery): DirectoryPage {
    return this.directories
      .get(`${dataset} ${query.of}`, () => new Directory(this.dataset(dataset).data, query.of))
      .page(query);
  }

  funnel(dataset: string, request: ProtocolRequest): Funnel {
    const { data, summary } = this.dataset(dataset);
    return funnelOf(data, protocolOf(summary, request));
  }

  async planStudy(dataset: string, request: StudyRequest): Promise<StudyPlan> {
    // Loaded on demand: the models bring TensorFlow.js with them.
    return (await import('./studies/plan')).planStudy(this.dataset(dataset), request);
  }

  /** A preset or a file's request, checked, with each setting under its model. */
  async spellOut(dataset: string, request: Partial<StudyRequest>): Promise<StudyRequest> {
    const { requestOf, withoutDefaults } = await import('./studies/recipe');
    const { name, backend } = request;
    return { ...withoutDefaults(requestOf(await this.planStudy(dataset, layered(request)))), name, backend };
  }

  explore(dataset: string, query: GraphQuery): Promise<Scene> {
    return this.explorer(dataset).scene(query);
  }

  /** With the attention that the focused user gives it. */
  async hyperedge(dataset: string, key: HyperedgeKey, user: string, run?: string): Promise<HyperedgeDetail> {
    return (await this.explorer(dataset).motifs(run)).detail(key, user);
  }

  async suggest(run: string): Promise<Suggestion[]> {
    const { trained } = await (await this.runs()).advisor(run);
    return (await import('./explain/suggestions')).suggestUsers(trained, this.workspace.runs.read(run, 'users'));
  }

  async recommend(run: string, asked: Asked): Promise<Recommendations> {
    return (await (await this.runs()).advisor(run)).recommend(asked);
  }

  async explain(run: string, asked: Asked, items: string[]): Promise<Explanation[]> {
    return (await (await this.runs()).advisor(run)).explain(asked, items);
  }

  async ranksAcross(run: string, asked: Asked): Promise<RanksAcross> {
    return (await this.runs()).ranksAcross(run, asked);
  }

  async slices(study: string, metric: string): Promise<Slices> {
    const { slicesOf } = await import('./analysis/slices');
    return slicesOf(this.workspace, await this.runs(), this.workspace.studies.get(study), metric);
  }

  async reach(study: string): Promise<ReachRow[]> {
    return (await import('./analysis/reach')).reachOf(
      this.workspace,
      await this.runs(),
      this.workspace.studies.get(study),
    );
  }

  private async runs(): Promise<LoadedRuns> {
    return (this.loaded ??= new (await import('./explain/runs')).LoadedRuns(this.workspace, (id) => this.dataset(id)));
  }

  private explorer(id: string): Explorer {
    return this.explorers.get(
      id,
      () => new Explorer(this.dataset(id).data, { workspace: this.workspace, loaded: () => this.runs() }),
    );
  }

  private dataset(id: string): Dataset {
    return this.datasets.get(id, () => this.workspace.datasets.load(id));
  }
}

/** What a desk can be asked, as plain functions. */
export type Questions = { [Name in keyof Desk]: (...args: Parameters<Desk[Name]>) => Awaited<ReturnType<Desk[Name]>> };
