import { Menu, Text, Textarea } from '@mantine/core';
import { IconChecks, IconCopy, IconNote } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import type { Study } from '../../core/studies/types';
import { counted } from '../../core/text';
import { draftOf, useDraft } from '../form/draft';
import { call } from '../shared/bridge';
import { ActionDialog, RenameDialog } from '../shared/dialogs';
import { MoreMenu } from '../shared/MoreMenu';
import { useRoute } from '../shared/route';
import { VerifyDialog } from './VerifyDialog';

function NoteDialog({ study, onClose }: { study: Study; onClose: () => void }): ReactElement {
  const [annotation, setAnnotation] = useState(study.annotation);
  return (
    <ActionDialog
      title="Annotate"
      action="Save"
      run={() => call('editStudy', study.id, { annotation })}
      onClose={onClose}
    >
      <Textarea
        label="Note"
        rows={5}
        data-autofocus
        value={annotation}
        onChange={({ target }) => setAnnotation(target.value)}
      />
    </ActionDialog>
  );
}

export function StudyMenu({ study }: { study: Study }): ReactElement {
  const { id, name, dataset, runs } = study;
  const [dialog, setDialog] = useState<'rename' | 'note' | 'verify' | 'delete'>();
  const close = (): void => setDialog(undefined);
  const [[, go], { change }] = [useRoute(), useDraft(dataset)];
  const clone = useMutation({
    mutationFn: () => call('recipe', id),
    onSuccess({ request }) {
      change(draftOf({ ...request, name: undefined }));
      go({ page: 'form', id: dataset.id });
    },
    meta: { failure: 'It was not cloned' },
  });
  const remove = (): Promise<void> => call('deleteStudy', id).then(() => go({ page: 'studies' }));
  return (
    <>
      <MoreMenu onChoose={setDialog}>
        <Menu.Item leftSection={<IconNote size={16} />} onClick={() => setDialog('note')}>
          Annotate…
        </Menu.Item>
        <Menu.Item leftSection={<IconCopy size={16} />} onClick={() => clone.mutate()}>
          Clone…
        </Menu.Item>
        <Menu.Item leftSection={<IconChecks size={16} />} onClick={() => setDialog('verify')}>
          Verify…
        </Menu.Item>
      </MoreMenu>
      {dialog === 'verify' && <VerifyDialog study={id} onClose={close} />}
      {dialog === 'rename' && (
        <RenameDialog name={name} rename={(typed) => call('editStudy', id, { name: typed })} onClose={close} />
      )}
      {dialog === 'note' && <NoteDialog study={study} onClose={close} />}
      {dialog === 'delete' && (
        <ActionDialog title={`Delete ${name}?`} action="Delete" isDestructive run={remove} onClose={close}>
          <Text size="sm">Its {counted(runs.length, 'run')} and their trained models are deleted for good.</Text>
        </ActionDialog>
      )}
    </>
  );
}
