// Answers a query of the graph explorer.
import { indexOfId, type DatasetData } from '../data/dataset';
import { userErrors } from '../explain/errors';
import type { LoadedRuns } from '../explain/runs';
import { rowOf } from '../graph/sparse';
import { Recent } from '../recent';
import type { Workspace } from '../store/workspace';
import { community, overview } from './communities';
import { aroundItem, ego, type RunView } from './ego';
import { hyperedges, MotifIndex, USUAL_MEMBERS } from './hyperedges';
import { Network } from './network';
import type { GraphQuery, Scene } from './scene';
import type { Overlay } from './sketch';

export class Explorer {
  private readonly network: Network;
  private readonly overlays = new Recent<Overlay>(1);
  private readonly indices = new Recent<Promise<MotifIndex>>(2);

  /** Runs are loaded only where a query names one. */
  constructor(
    private readonly data: DatasetData,
    private readonly runs?: { workspace: Workspace; loaded: () => Promise<LoadedRuns> },
  ) {
    this.network = new Network(data);
  }

  async scene(query: GraphQuery): Promise<Scene> {
    const { network } = this;
    const { focus, run } = query;
    const overlay = run === undefined ? undefined : this.overlay(run);
    switch (focus.kind) {
      case 'overview':
        return overview(network, query, overlay);
      case 'community':
        return community(network, query, focus.id, overlay);
      case 'item':
        return aroundItem(network, query, focus.id, overlay);
      case 'user':
        return ego(network, query, focus.id, overlay, await this.runView(query, focus.id));
      case 'hyperedges':
        return hyperedges(network, await this.motifs(run), query, focus.id, overlay);
    }
  }

  motifs(run?: string): Promise<MotifIndex> {
    return this.indices.get(run ?? '', async () => {
      if (run === undefined) return new MotifIndex(this.data, this.network.trust, this.network.history, USUAL_MEMBERS);
      const { workspace, loaded } = this.runs!;
      const { data, view, scorer } = (await (await loaded()).advisor(run)).trained;
      const { members = USUAL_MEMBERS } = workspace.studies
        .get(workspace.runs.studyOf(run))
        .runs.find(({ id }) => id === run)!.settings;
      return new MotifIndex(data, view.trust, view.history, Number(members), await scorer.probe?.hypergraphs?.());
    });
  }

  private async runView({ run, lit }: GraphQuery, user: string): Promise<RunView> {
    if (run === undefined) return {};
    const advisor = await (await this.runs!.loaded()).advisor(run);
    const { data, view } = advisor.trained;
    const item = lit && indexOfId(data, 'item', lit.item);
    return {
      attention: await advisor.attentionOn(indexOfId(data, 'user', user), item),
      hasExplainedItem: (friend) => item !== undefined && rowOf(view.history, friend).includes(item),
    };
  }

  private overlay(run: string): Overlay {
    return this.overlays.get(run, () => {
      const results = this.runs!.workspace.runs.read(run, 'users');
      return { errors: userErrors(results), isRating: results.errors !== undefined };
    });
  }
}
