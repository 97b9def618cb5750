import { lazy, Suspense, type ReactElement } from 'react';
import type { Overview } from '../../preload/contract';
import { DatasetPage } from '../dataset/DatasetPage';
import { DevicesPage } from '../devices/DevicesPage';
import { StudyForm } from '../form/StudyForm';
import { Opening } from '../opening/Opening';
import { Notes } from '../shared/layout';
import { useOverview } from '../shared/queries';
import { useRoute } from '../shared/route';
import { ComparePage } from '../studies/ComparePage';
import { StudiesPage } from '../studies/StudiesPage';
import { StudyPage } from '../study/StudyPage';
import { Welcome } from '../welcome/Welcome';
import { Sidebar } from './Sidebar';

const ExplorerPage = lazy(async () => ({ default: (await import('../explore/ExplorerPage')).ExplorerPage }));
const ExplainPage = lazy(async () => ({ default: (await import('../explain/ExplainPage')).ExplainPage }));

/** A stored route may name something in another workspace. */
function CurrentPage({ datasets, studies, queue }: Overview): ReactElement {
  const [route] = useRoute();
  const dataset = 'id' in route && route.page !== 'study' && datasets.find(({ id }) => id === route.id);
  if (dataset && route.page === 'form') return <StudyForm dataset={dataset} />;
  if (dataset && route.page === 'explore')
    return <ExplorerPage dataset={dataset} start={route.focus} run={route.run} />;
  if (dataset && route.page === 'explain') return <ExplainPage dataset={dataset} run={route.run} user={route.user} />;
  if (dataset) {
    const own = studies.filter(({ datasetId }) => datasetId === dataset.id);
    return <DatasetPage dataset={dataset} studies={own} />;
  }
  if (route.page === 'study' && studies.some(({ id }) => id === route.id)) return <StudyPage id={route.id} />;
  if (route.page === 'studies') return <StudiesPage studies={studies} queue={queue} />;
  if (route.page === 'compare') return <ComparePage studies={studies.filter(({ id }) => route.studies.includes(id))} />;
  if (route.page === 'devices') return <DevicesPage />;
  return <Welcome />;
}

/** So that the keyboard goes on in the new page. */
const takeFocus = (page: HTMLElement | null): void => page?.focus();

export function App(): ReactElement {
  const { data: overview, error } = useOverview();
  const [route] = useRoute();
  return (
    <div className="window">
      <Sidebar overview={overview} />
      <main key={route.page === 'explain' ? route.id : JSON.stringify(route)} tabIndex={-1} ref={takeFocus}>
        <Notes notes={error ? [error.message] : []} color="red" />
        <Suspense>{overview && <CurrentPage {...overview} />}</Suspense>
      </main>
      <Opening />
    </div>
  );
}
