import { notifications } from '@mantine/notifications';
import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import type { StudyRequest } from '../../core/studies/types';
import type { Calls } from '../../preload/contract';
import { call, valueOf } from './bridge';
import { useRoute } from './route';

export const OPENING = ['opening'];
export const ABLATION = 'UPSI ablation';

type Source = Parameters<Calls['openDataset']>[0] | File[];

/** Opens a dataset and shows it. */
export function useOpenDataset(): UseMutationResult<string | null, Error, Source> {
  const [, go] = useRoute();
  return useMutation({
    mutationKey: OPENING,
    mutationFn: (source: Source) =>
      Array.isArray(source) ? valueOf(window.kith.openDropped(source)) : call('openDataset', source),
    onMutate: () => notifications.clean(),
    onSuccess: (id) => id && go({ page: 'dataset', id }),
    meta: { failure: 'The dataset was not opened' },
  });
}

/** `start` gives a study's id, and that study is shown. */
export function useStartStudy(start: () => Promise<string | null>): UseMutationResult<string | null, Error, void> {
  const [, go] = useRoute();
  return useMutation({
    mutationFn: start,
    onMutate: () => notifications.clean(),
    onSuccess: (id) => id && go({ page: 'study', id }),
    meta: { failure: 'The study was not started' },
  });
}

export async function startAblation(
  dataset: string,
  options: Pick<StudyRequest, 'split' | 'seeds'> = {},
): Promise<string> {
  const { lineUps } = await call('catalogue', 'ranking');
  return call('startStudy', dataset, { ...options, models: lineUps[ABLATION] });
}

/** `write` gives the path that it wrote. */
export function useExport<Input = void>(
  write: (input: Input) => Promise<string | null>,
): UseMutationResult<string | null, Error, Input> {
  return useMutation({
    mutationFn: write,
    onSuccess: (path) => path && notifications.show({ title: 'Exported', message: path, withBorder: true }),
    meta: { failure: 'Nothing was exported' },
  });
}
