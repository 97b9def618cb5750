import { notifications } from '@mantine/notifications';
import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import { layered } from '../../core/studies/presets';
import type { StudyRequest } from '../../core/studies/types';
import type { Imported } from '../../core/tasks/protocol';
import type { Source } from '../../preload/contract';
import { call } from './bridge';
import { useRoute } from './route';

export const OPENING = ['opening'];

type Opened = Source | (() => Promise<Imported | null>);

/** Opens a dataset or a study's archive, and shows it. `Opening` shows a preview that comes instead. */
export function useOpenDataset(): UseMutationResult<Imported | null, Error, Opened> {
  const [, go] = useRoute();
  return useMutation({
    mutationKey: OPENING,
    mutationFn: (source: Opened) => (typeof source === 'function' ? source() : call('openDataset', source)),
    onMutate: () => notifications.clean(),
    onSuccess(opened) {
      if (opened && 'id' in opened) go({ page: 'dataset', id: opened.id });
      if (opened && 'study' in opened) go({ page: 'study', id: opened.study });
    },
    meta: { failure: 'It was not opened' },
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

export function startAblation(dataset: string, options: Pick<StudyRequest, 'split' | 'seeds'> = {}): Promise<string> {
  return call('startStudy', dataset, layered({ preset: 'upsi-ablation', ...options }));
}

/** `write` gives the path that it wrote. */
export function useExport<Input = void>(
  write: (input: Input) => Promise<string | null>,
  onWritten?: () => void,
): UseMutationResult<string | null, Error, Input> {
  return useMutation({
    mutationFn: write,
    onSuccess(path) {
      if (!path) return;
      notifications.show({ title: 'Exported', message: path, withBorder: true });
      onWritten?.();
    },
    meta: { failure: 'Nothing was exported' },
  });
}

/** `render` gives text, or the bytes of a PNG. */
export function useCopy(render: () => Promise<string | Uint8Array>): UseMutationResult<void, Error, void> {
  return useMutation({
    async mutationFn() {
      const contents = await render();
      const type = typeof contents === 'string' ? 'text/plain' : 'image/png';
      await navigator.clipboard.write([new ClipboardItem({ [type]: new Blob([contents as BlobPart], { type }) })]);
    },
    onSuccess: () => notifications.show({ message: 'Copied', withBorder: true, autoClose: 1500 }),
    meta: { failure: 'Nothing was copied' },
  });
}
