import { Badge, Button, Checkbox, Group, Modal, Progress, Stack, Table, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useEffect, useState, type ReactElement } from 'react';
import { describeVerification, type Verified } from '../../core/archive/verdict';
import { call } from '../shared/bridge';

function Verdicts({ runs }: { runs: Verified[] }): ReactElement {
  return (
    <Table aria-label="Verdicts">
      <Table.Tbody>
        {runs.map(({ run, label, gap, verdict, remark }) => (
          <Table.Tr key={run}>
            <Table.Td>{label}</Table.Td>
            <Table.Td w={90}>
              <Badge color={verdict === 'differs' ? 'red' : 'teal'}>{verdict}</Badge>
            </Table.Td>
            <Table.Td c="dimmed">
              {[gap && `By up to ${gap.toPrecision(2)}.`, remark].filter(Boolean).join(' ')}
            </Table.Td>
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}

export function VerifyDialog({ study, onClose }: { study: string; onClose: () => void }): ReactElement {
  const [retrain, setRetrain] = useState(false);
  const [fraction, setFraction] = useState(0);
  useEffect(() => window.kith.onNotice((notice) => notice.kind === 'verifying' && setFraction(notice.fraction)), []);
  const {
    mutate,
    data: runs,
    variables: wasRetrained,
    isPending,
  } = useMutation({
    mutationFn: (again: boolean) => call('verifyStudy', study, again),
    meta: { failure: 'It was not verified' },
  });
  const close = (): void => {
    void call('cancelVerifying');
    onClose();
  };
  return (
    <Modal opened onClose={close} title="Verify" size="lg" centered>
      <Stack gap="sm">
        <Text size="sm">Scores each run's stored weights on the test rows again, and compares the metrics.</Text>
        <Checkbox
          label="Train each run again from its recipe, which takes as long as the study did"
          checked={retrain}
          disabled={isPending}
          onChange={({ target }) => setRetrain(target.checked)}
        />
        {isPending && <Progress value={100 * fraction} aria-label="Progress" />}
        {runs && <Verdicts runs={runs} />}
        <Text size="sm" role="status">
          {runs && describeVerification(runs, wasRetrained)}
        </Text>
        <Group justify="flex-end" gap="xs">
          <Button variant="default" onClick={close}>
            {isPending ? 'Cancel' : 'Close'}
          </Button>
          <Button loading={isPending} onClick={() => mutate(retrain)} data-autofocus>
            Verify
          </Button>
        </Group>
      </Stack>
    </Modal>
  );
}
