import { extname } from 'node:path';
import { InputError } from '../../errors';
import { listed } from '../../text';
import { writeOut } from '../../writing';
import { optionOf } from '../draw';
import { init } from '../draw/echarts';
import { PAPER } from '../draw/look';
import { namesIn, type Figure, type Plot } from '../plot';
import { canvasOf, FIGURE_FORMATS, printable, styled, type FigureFormat, type Styling } from '../styling';
import { plotCsv } from './data';
import { pgfplots } from './pgfplots';

const DEFAULT_DPI = 300;

export function plotSvg(plot: Plot, styling: Styling = {}): string {
  const canvas = canvasOf(styling, plot);
  const chart = init(null, null, {
    renderer: 'svg',
    ssr: true,
    width: +canvas.width.toFixed(2),
    height: +canvas.height.toFixed(2),
  });
  const option = optionOf(styled(plot, styling), PAPER, canvas, { ...styling, title: printable(styling.title ?? '') });
  chart.setOption({ ...option, backgroundColor: PAPER.surface });
  const svg = chart.renderToSVGString();
  chart.dispose();
  // Its style sheet only serves hovering, and PDF converters ignore the shorthand "font".
  return svg.replace(/<style[^]*<\/style>/, '').replace(/font: ?([\d.]+px) ([^;"]+)/g, 'font-size:$1;font-family:$2');
}

export async function fromSvg(svg: string, format: 'svg' | 'png' | 'pdf', dpi = DEFAULT_DPI): Promise<string | Buffer> {
  if (format === 'svg') return svg;
  const { toPdf, toPng } = await import('./image');
  return format === 'png' ? toPng(svg, dpi) : toPdf(svg);
}

export async function renderPlot(plot: Plot, styling: Styling, format: FigureFormat): Promise<string | Buffer> {
  if (format === 'csv') return plotCsv(styled(plot, styling));
  if (format === 'tex') return pgfplots(styled(plot, styling), styling);
  return fromSvg(plotSvg(plot, styling), format, styling.dpi);
}

/** A path's ending picks its format. */
export function formatOfPath<Format extends string>(path: string, formats: readonly Format[]): Format {
  const format = formats.find((known) => extname(path).toLowerCase() === `.${known}`);
  if (!format)
    throw new InputError(
      `${path} must end in ${listed(
        formats.map((known) => `.${known}`),
        'or',
      )}.`,
    );
  return format;
}

export async function writePlot(plot: Plot, styling: Styling, path: string): Promise<void> {
  const known = [...namesIn(plot), ...(plot.x.categories ?? [])];
  const unknown = [...Object.keys(styling.names ?? {}), ...(styling.order ?? [])].find((name) => !known.includes(name));
  if (unknown !== undefined) {
    throw new InputError(
      `The figure has nothing named "${unknown}". It has ${listed(known.map((name) => JSON.stringify(name)))}.`,
    );
  }
  await writeOut(path, await renderPlot(plot, styling, formatOfPath(path, FIGURE_FORMATS)));
}

export function requirePlot<Data>(name: string, figure: Figure<Data>, data: Data): Plot {
  const plot = figure.build(data);
  if (!plot) throw new InputError(`The figure "${name}" needs ${figure.needs}.`);
  return plot;
}
