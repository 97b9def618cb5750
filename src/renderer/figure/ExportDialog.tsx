import { Button, Group, Modal, SegmentedControl, Text } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { IconCopy, IconDownload } from '@tabler/icons-react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import type { Plot } from '../../core/figures/plot';
import { canvasOf, toMillimetres, type FigureFormat, type Styling } from '../../core/figures/styling';
import { useCopy, useExport } from '../shared/actions';
import { call } from '../shared/bridge';
import { Notes } from '../shared/layout';
import { useStored } from '../shared/stored';
import { usePaperFormat } from './paper-format';
import { StylingForm } from './StylingForm';

const TYPING_MILLISECONDS = 150;
/** Twice the screen's, for sharp displays. */
const PREVIEW_DPI = 192;
const FORMATS = { pdf: 'PDF', svg: 'SVG', png: 'PNG', tex: 'pgfplots', csv: 'CSV' } satisfies Record<
  FigureFormat,
  string
>;

/** The very picture that a PNG would hold, at its printed size. */
function Preview({ plot, styling }: { plot: Plot; styling: Styling }): ReactElement {
  const [settled] = useDebouncedValue(styling, TYPING_MILLISECONDS);
  const { data, error } = useQuery({
    queryKey: ['preview', plot, settled],
    async queryFn() {
      const png = (await call('renderPlot', plot, { ...settled, dpi: PREVIEW_DPI }, 'png')) as Uint8Array;
      return { ...canvasOf(settled, plot), image: `data:image/png;base64,${png.toBase64()}` };
    },
    staleTime: 'static',
    gcTime: 0,
    placeholderData: keepPreviousData,
  });
  if (!data) return <div className="paper-tray">{error && <Notes notes={[error.message]} color="red" />}</div>;
  const { image, width, height } = data;
  return (
    <div className="paper-tray">
      <figure>
        <img src={image} alt="Preview" style={{ width, height }} />
        <Text component="figcaption" size="xs" ta="center" mt={6}>
          {toMillimetres(width).toFixed(1)} × {toMillimetres(height).toFixed(1)} mm, at true size
        </Text>
      </figure>
    </div>
  );
}

export function ExportDialog({
  plot,
  name,
  title,
  onClose,
}: {
  plot: Plot;
  name: string;
  title: string;
  onClose: () => void;
}): ReactElement {
  // The paper's format holds for every figure; labels and ranges belong to one.
  const [{ format, ...shared }, setShared] = usePaperFormat();
  const [own, setOwn] = useStored<Styling>(`styling ${name} ${plot.y.label}`, {});
  const styling = { ...own, ...shared };
  const keep = ({ size, width, font, dpi, source, ...rest }: Styling): void => {
    setShared({ format, size, width, font, dpi, source });
    setOwn(rest);
  };
  const save = useExport(() => call('exportPlot', plot, styling, format, name), onClose);
  // Other programs paste no PDF, so that copies as a picture.
  const copy = useCopy(() => call('renderPlot', plot, styling, format === 'pdf' ? 'png' : format));
  return (
    <Modal opened onClose={onClose} title={`Export: ${title}`} size={1120} centered>
      <div className="export-dialog">
        <div>
          <StylingForm plot={plot} styling={styling} change={(changes) => keep({ ...styling, ...changes })} />
        </div>
        <Preview plot={plot} styling={styling} />
      </div>
      <Group mt="sm" gap="xs">
        <SegmentedControl
          size="xs"
          aria-label="Format"
          value={format}
          onChange={(value) => setShared({ ...shared, format: value })}
          data={Object.entries(FORMATS).map(([value, label]) => ({ value: value as FigureFormat, label }))}
        />
        {format === 'png' && (
          <SegmentedControl
            size="xs"
            aria-label="Resolution"
            value={String(styling.dpi ?? 300)}
            onChange={(dpi) => keep({ ...styling, dpi: Number(dpi) })}
            data={['300', '600'].map((value) => ({ value, label: `${value} dpi` }))}
          />
        )}
        <Button variant="subtle" color="gray" ml="auto" onClick={() => keep({})}>
          Reset
        </Button>
        <Button variant="default" leftSection={<IconCopy size={16} />} onClick={() => copy.mutate()}>
          Copy
        </Button>
        <Button leftSection={<IconDownload size={16} />} loading={save.isPending} onClick={() => save.mutate()}>
          Save
        </Button>
      </Group>
    </Modal>
  );
}
