import { Button, Center, Group, Loader, Modal, Overlay, Stack, Text } from '@mantine/core';
import { useWindowEvent } from '@mantine/hooks';
import { IconFileImport } from '@tabler/icons-react';
import { useIsMutating } from '@tanstack/react-query';
import { useEffect, useState, type ReactElement } from 'react';
import { OPENING, useOpenDataset } from '../shared/actions';
import { call } from '../shared/bridge';

const hasFiles = ({ dataTransfer }: DragEvent): boolean => dataTransfer?.types.includes('Files') ?? false;

/** Takes drops anywhere in the window and commands from the menu, and shows that files are being read. */
export function Opening(): ReactElement {
  const { mutate: open } = useOpenDataset();
  const isOpening = useIsMutating({ mutationKey: OPENING }) > 0;
  const [reading, setReading] = useState<string>();
  const [isDragging, setDragging] = useState(false);
  // While a dialog is still open there is nothing being read, so the last name must not linger.
  if (!isOpening && reading !== undefined) setReading(undefined);

  useEffect(
    () => window.kith.onNotice((notice) => (notice.kind === 'open' ? open(notice.source) : setReading(notice.name))),
    [open],
  );
  useWindowEvent('dragover', (event) => {
    event.preventDefault();
    setDragging(hasFiles(event));
  });
  useWindowEvent('dragleave', ({ relatedTarget }) => relatedTarget ?? setDragging(false));
  useWindowEvent('drop', (event) => {
    event.preventDefault();
    setDragging(false);
    if (hasFiles(event)) open([...event.dataTransfer!.files]);
  });

  const cancel = (): void => void call('cancelOpening');
  return (
    <>
      {isDragging && (
        <Overlay fixed blur={3} backgroundOpacity={0.35} style={{ pointerEvents: 'none' }}>
          <Center h="100%">
            <Stack className="panel" align="center" gap="xs" px={56} py={36}>
              <IconFileImport size={36} stroke={1.4} />
              <Text fw={500}>Drop to open as one dataset</Text>
            </Stack>
          </Center>
        </Overlay>
      )}
      <Modal
        opened={reading !== undefined}
        onClose={cancel}
        closeOnClickOutside={false}
        withCloseButton={false}
        transitionProps={{ enterDelay: 400, exitDuration: 0 }}
        centered
      >
        <Group wrap="nowrap">
          <Loader size="sm" />
          <Text flex={1} truncate>
            Reading {reading}…
          </Text>
          <Button variant="default" size="xs" onClick={cancel}>
            Cancel
          </Button>
        </Group>
      </Modal>
    </>
  );
}
