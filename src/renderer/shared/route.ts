import { useLocalStorage } from '@mantine/hooks';

/** The id of a form is its dataset's. */
export type Route = { page: 'welcome' } | { page: 'dataset' | 'form' | 'study'; id: string };

/** Stored, so that Kith opens where it was left. */
export function useRoute(): [Route, (route: Route) => void] {
  const [route, go] = useLocalStorage<Route>({
    key: 'route',
    defaultValue: { page: 'welcome' },
    getInitialValueInEffect: false,
  });
  return [route, go];
}
