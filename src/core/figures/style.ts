import type {
  CustomSeriesOption,
  EChartsOption,
  GridComponentOption,
  XAXisComponentOption,
  YAXisComponentOption,
} from 'echarts';
import { extent } from '../arrays';
import type { Comparison } from '../studies/comparison';
import type { Study } from '../studies/types';
import { formatMetric } from '../text';

export interface Look {
  font: string;
  ink: string;
  faint: string;
  rule: string;
  surface: string;
}

export interface FigureData {
  study: Study;
  comparison: Comparison;
}

/** Null while the study has nothing to draw. */
export type Builder = (data: FigureData, look: Look) => EChartsOption | null;

type Axis = XAXisComponentOption & YAXisComponentOption;

const TICKS = 5;
const LONGEST_AXIS_NAME = 34;

/** The legend wraps, and its lines are reckoned for a chart of this width, in pixels. */
const LEGEND = { width: 470, line: 22, marker: 43, letter: 6.6 };

function legendHeight(names: string[]): number {
  let [lines, used] = [0, Infinity];
  for (const { length } of names) {
    const width = LEGEND.marker + LEGEND.letter * length;
    [lines, used] = used + width > LEGEND.width ? [lines + 1, width] : [lines, used + width];
  }
  return lines * LEGEND.line;
}

/** Charts grow with the number of models, for their bars or their legend. */
export function heightOf({ comparison: { rows } }: FigureData, least: number): number {
  return least + 20 * Math.max(rows.length - 8, 0);
}

export function frame(look: Look, legend: string[] = []): EChartsOption & { grid: GridComponentOption } {
  return {
    animation: false,
    textStyle: { fontFamily: look.font, color: look.ink },
    grid: {
      left: 8,
      right: 16,
      top: 20,
      bottom: 12 + legendHeight(legend),
      outerBoundsMode: 'same',
      outerBoundsContain: 'all',
    },
    legend: {
      show: legend.length > 0,
      bottom: 2,
      itemGap: 10,
      itemWidth: 22,
      itemHeight: 9,
      textStyle: { color: look.ink },
    },
    tooltip: {
      trigger: 'axis',
      order: 'valueDesc',
      confine: true,
      backgroundColor: look.surface,
      borderColor: look.rule,
      textStyle: { fontFamily: look.font, color: look.ink, fontSize: 12 },
      valueFormatter: (value) => (typeof value === 'number' ? formatMetric(value) : ''),
    },
  };
}

/** The axis takes in zero unless `scale` is set. `values` settle how many decimals its ticks share. */
export function valueAxis(look: Look, name: string, values: number[], { scale = false, lying = false } = {}): Axis {
  const [least, most] = extent(scale ? values : [...values, 0]);
  const span = most - least;
  const decimals = span > 0 ? Math.max(0, -Math.floor(Math.log10(span / TICKS))) : 3;
  return {
    type: 'value',
    scale,
    splitNumber: TICKS,
    name: !lying && name.length > LONGEST_AXIS_NAME ? name.replace(' (', '\n(') : name,
    nameLocation: 'middle',
    nameGap: lying ? 26 : 12,
    nameTextStyle: { color: look.ink, lineHeight: 15 },
    axisLine: { show: false },
    axisTick: { show: false },
    axisLabel: {
      color: look.faint,
      hideOverlap: true,
      formatter: (value: number) => value.toFixed(decimals).replace('-', '−'),
    },
    splitLine: { lineStyle: { color: look.rule } },
  };
}

export function categoryAxis(look: Look, labels: string[], name = ''): Axis & { type: 'category' } {
  return {
    type: 'category',
    data: labels,
    name,
    nameLocation: 'middle',
    nameGap: 26,
    nameTextStyle: { color: look.ink },
    axisLine: { lineStyle: { color: look.faint } },
    axisTick: { show: false },
    axisLabel: { color: name ? look.faint : look.ink, interval: name ? 'auto' : 0 },
  };
}

/** A bar's value and how far its whisker reaches either way. */
export interface Whisker {
  value: number;
  margin: number | null;
  label: string;
}

/** Error bars, with each bar's label beyond whatever reaches furthest. */
export function whiskers(look: Look, bars: Whisker[], lying: boolean): CustomSeriesOption {
  return {
    type: 'custom',
    silent: true,
    clip: false,
    z: 10,
    tooltip: { show: false },
    encode: lying ? { y: 0, x: [1, 2] } : { x: 0, y: [1, 2] },
    data: bars.map(({ value, margin }, i) => [i, value - (margin ?? 0), value + (margin ?? 0)]),
    renderItem: ({ dataIndex }, api) => {
      const { value, margin, label } = bars[dataIndex];
      const pointAt = (level: number): number[] => api.coord(lying ? [level, dataIndex] : [dataIndex, level]);
      const [low, high] = [value - (margin ?? 0), value + (margin ?? 0)];
      const cap = lying ? 'm0 -3v6m0 -3' : 'm-4 0h8m-4 0';
      const pathData = `M${pointAt(low).join(' ')}${cap}L${pointAt(high).join(' ')}${cap}`;
      const [x, y] = pointAt(Math.max(high, 0));
      const place = lying
        ? ({ x: x + 5, y, align: 'left', verticalAlign: 'middle' } as const)
        : ({ x, y: y - 4, align: 'center', verticalAlign: 'bottom' } as const);
      return {
        type: 'group',
        children: [
          { type: 'path', ignore: !margin, shape: { pathData }, style: { stroke: look.ink, fill: 'none' } },
          { type: 'text', style: { text: label, fill: look.ink, font: `${lying ? 11 : 12}px ${look.font}`, ...place } },
        ],
      };
    },
  };
}

const MARKERS = ['path://M0 0h2L1 2z', 'rect', 'triangle', 'diamond', 'circle'];

/** Markers tell lines apart without colour. */
export function markerOf(position: number): string {
  return MARKERS[position % MARKERS.length];
}
