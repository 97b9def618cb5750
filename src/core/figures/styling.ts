// What an author may change about an exported figure.
import { namesIn, type Plot } from './plot';

const INCH = 25.4;

/** Widths in millimetres, as each publisher's guide gives them, and the size of type that suits them in points. */
export const SIZES = {
  default: { label: 'Default, 6 in', width: 6 * INCH, font: 9 },
  ieee: { label: 'IEEE column, 3.5 in', width: 3.5 * INCH, font: 8 },
  'ieee-wide': { label: 'IEEE page, 7.16 in', width: 7.16 * INCH, font: 8 },
  acm: { label: 'ACM column, 84.8 mm', width: 84.8, font: 8 },
  'acm-wide': { label: 'ACM page, 177.9 mm', width: 177.9, font: 8 },
  elsevier: { label: 'Elsevier column, 90 mm', width: 90, font: 7 },
  'elsevier-mid': { label: 'Elsevier 1.5 columns, 140 mm', width: 140, font: 7 },
  'elsevier-wide': { label: 'Elsevier page, 190 mm', width: 190, font: 7 },
  nature: { label: 'Nature column, 89 mm', width: 89, font: 7 },
  'nature-wide': { label: 'Nature page, 183 mm', width: 183, font: 7 },
  slide: { label: 'Slide, 16:9', width: 254, font: 16 },
};
export type SizeName = keyof typeof SIZES;
export const SIZE_NAMES = Object.keys(SIZES) as SizeName[];

export const LEGEND_PLACES = ['bottom', 'top', 'right', 'none'] as const;
export const FIGURE_FORMATS = ['pdf', 'svg', 'png', 'tex', 'csv'] as const;
export type FigureFormat = (typeof FIGURE_FORMATS)[number];
export const BOUNDS = { millimetres: [30, 600], font: [4, 40], dpi: [72, 1200] } as const;

export interface Styling {
  size?: SizeName;
  /** In millimetres. */
  width?: number;
  height?: number;
  /** In points. */
  font?: number;
  dpi?: number;
  title?: string;
  xLabel?: string;
  yLabel?: string;
  xMin?: number;
  xMax?: number;
  yMin?: number;
  yMax?: number;
  legend?: (typeof LEGEND_PLACES)[number];
  /** Names of series or bars. Others follow. */
  order?: string[];
  /** Other names for them. */
  names?: Record<string, string>;
  /** Whether the line that names the data and the protocol is printed. */
  source?: boolean;
}

/** In CSS pixels, of which an inch has 96. */
export interface Canvas {
  width: number;
  height: number;
  font: number;
}

const toPixels = (millimetres: number): number => (96 * millimetres) / INCH;
export const toMillimetres = (pixels: number): number => (INCH * pixels) / 96;

/** A chart grows with its number of models, for their bars or their legend. */
export function extraHeight(plot: Plot, font: number): number {
  return (plot.kind === 'bars' ? 2.4 : 1.4) * font * Math.max((plot.y.isCount ? 0 : namesIn(plot).length) - 7, 0);
}

export function canvasOf(styling: Styling, plot?: Plot): Canvas {
  const { size = 'default' } = styling;
  const [width, font] = [toPixels(styling.width ?? SIZES[size].width), (4 / 3) * (styling.font ?? SIZES[size].font)];
  const shape = size === 'slide' ? 9 / 16 : width < 400 ? 4 / 5 : width < 600 ? 2 / 3 : 1 / 2;
  const height = styling.height ? toPixels(styling.height) : shape * width + (plot ? extraHeight(plot, font) : 0);
  return { width, height, font };
}

/** XML allows no control characters. */
export const printable = (text: string): string => text.replace(/[^\P{Cc}\n]|[\p{Cs}\uFFFE\uFFFF]/gu, ' ');

/** The plot with the author's labels, names and order. */
export function styled(plot: Plot, { xLabel, yLabel, order = [], names = {} }: Styling): Plot {
  const rename = (name: string): string => printable((Object.hasOwn(names, name) && names[name]) || name);
  const rank = (name: string): number => (order.includes(name) ? order.indexOf(name) : order.length);
  const axis = (own: Plot['x'], label = own.label): Plot['x'] => ({
    ...own,
    label: printable(label),
    categories: own.categories?.map(rename),
  });
  const result = {
    ...plot,
    source: printable(plot.source),
    x: axis(plot.x, xLabel),
    y: axis(plot.y, yLabel),
    series: plot.series
      .toSorted((a, b) => rank(a.name) - rank(b.name))
      .map((series) => ({ ...series, name: rename(series.name) })),
  };
  const { categories } = plot.x;
  if (plot.kind !== 'bars' || plot.series.length > 1 || !categories) return result;
  const places = [...categories.keys()].sort((a, b) => rank(categories[a]) - rank(categories[b]));
  const points = plot.series[0].points
    .map((point) => ({ ...point, x: places.indexOf(point.x) }))
    .sort((a, b) => a.x - b.x);
  return {
    ...result,
    x: { ...result.x, categories: places.map((i) => rename(categories[i])) },
    series: [{ ...result.series[0], points }],
  };
}
