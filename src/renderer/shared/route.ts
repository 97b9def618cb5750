import type { Focus } from '../../core/explore/scene';
import { useStored } from './stored';

/** The id is a dataset's, except on the page of a study. */
export type Route =
  | { page: 'welcome' | 'studies' | 'devices' }
  | { page: 'compare'; studies: string[] }
  | { page: 'dataset' | 'form' | 'study'; id: string }
  | { page: 'explore'; id: string; focus?: Focus; run?: string }
  | { page: 'explain'; id: string; run: string; user?: string };

/** Stored, so that Kith opens where it was left. */
export function useRoute(): [Route, (route: Route) => void] {
  return useStored<Route>('route', { page: 'welcome' });
}
