import { mkdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, extname } from 'node:path';
import type { GridComponentOption } from 'echarts';
import writeFileAtomic from 'write-file-atomic';
import { InputError } from '../errors';
import { describeProtocol } from '../studies/describe';
import { FIGURES, IMAGE_FORMATS, type Figure, type FigureName } from '.';
import { init } from './echarts';
import { heightOf, type FigureData, type Look } from './style';

/** Exports are on white whatever the theme. Arimo has Arial's widths and ships with Kith. */
const PAPER: Look = {
  font: 'Arial, Helvetica, Arimo, sans-serif',
  ink: '#1a1d21',
  faint: '#555b63',
  rule: '#e3e5e8',
  surface: '#ffffff',
};
/** 6 by at least 4 inches, in CSS pixels. */
const SIZE = { width: 576, height: 384 };
const PNG_ZOOM = 300 / 96;

export function figureSvg(name: FigureName, data: FigureData): string {
  const figure: Figure = FIGURES[name];
  const option = figure.build(data, PAPER);
  if (!option) throw new InputError(`The figure "${name}" needs ${figure.needs}, and this study has none.`);
  const chart = init(null, null, {
    renderer: 'svg',
    ssr: true,
    width: SIZE.width,
    height: heightOf(data, SIZE.height),
  });
  const whiskers = figure.whiskers?.(data);
  // A figure travels without its study, so it names its data and protocol. XML allows no control characters.
  const text = describeProtocol(data.study).replace(/\p{Cc}/gu, ' ') + (whiskers ? ` · whiskers: ${whiskers}` : '');
  const textStyle = { color: PAPER.faint, fontSize: 11, fontWeight: 'normal', width: SIZE.width - 32 } as const;
  chart.setOption({
    ...option,
    backgroundColor: PAPER.surface,
    title: { text, right: 12, top: 4, textStyle: { ...textStyle, overflow: 'truncate' } },
    grid: { ...(option.grid as GridComponentOption), top: 40 },
  });
  const svg = chart.renderToSVGString();
  chart.dispose();
  return svg;
}

async function toPng(svg: string): Promise<Buffer> {
  const { renderAsync } = await import('@resvg/resvg-js');
  const font = createRequire(import.meta.url).resolve('@expo-google-fonts/arimo/400Regular/Arimo_400Regular.ttf');
  return (await renderAsync(svg, { fitTo: { mode: 'zoom', value: PNG_ZOOM }, font: { fontFiles: [font] } })).asPng();
}

/** The path's ending picks the format. */
export async function writeFigure(name: FigureName, data: FigureData, path: string): Promise<void> {
  const format = IMAGE_FORMATS.find((known) => extname(path).toLowerCase() === `.${known}`);
  if (!format) throw new InputError(`${path} must end in .svg or .png.`);
  const svg = figureSvg(name, data);
  mkdirSync(dirname(path), { recursive: true });
  await writeFileAtomic(path, format === 'svg' ? svg : await toPng(svg));
}
