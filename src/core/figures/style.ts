import type { CustomSeriesOption, EChartsOption, XAXisComponentOption, YAXisComponentOption } from 'echarts';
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

export function frame(look: Look, { legend = false } = {}): EChartsOption {
  return {
    animation: false,
    textStyle: { fontFamily: look.font, color: look.ink },
    grid: { left: 8, right: 16, top: 20, bottom: legend ? 36 : 8, outerBoundsMode: 'same', outerBoundsContain: 'all' },
    legend: { show: legend, bottom: 2, itemGap: 16, itemWidth: 22, itemHeight: 9, textStyle: { color: look.ink } },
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
export function valueAxis(look: Look, name: string, values: number[], { scale = false } = {}): Axis {
  const reach = scale ? values : [...values, 0];
  const span = reach.reduce((a, b) => Math.max(a, b)) - reach.reduce((a, b) => Math.min(a, b));
  const decimals = span > 0 ? Math.max(0, -Math.floor(Math.log10(span / TICKS))) : 3;
  return {
    type: 'value',
    scale,
    splitNumber: TICKS,
    name: name.length > LONGEST_AXIS_NAME ? name.replace(' (', '\n(') : name,
    nameLocation: 'middle',
    nameGap: 12,
    nameTextStyle: { color: look.ink, lineHeight: 15 },
    axisLine: { show: false },
    axisTick: { show: false },
    axisLabel: { color: look.faint, formatter: (value: number) => value.toFixed(decimals).replace('-', '−') },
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

/** Error bars, with each bar's label above whatever reaches highest. */
export function whiskers(look: Look, bars: Whisker[]): CustomSeriesOption {
  return {
    type: 'custom',
    silent: true,
    clip: false,
    z: 10,
    tooltip: { show: false },
    encode: { x: 0, y: [1, 2] },
    data: bars.map(({ value, margin }, i) => [i, value - (margin ?? 0), value + (margin ?? 0)]),
    renderItem: ({ dataIndex }, api) => {
      const { value, margin, label } = bars[dataIndex];
      const heightOf = (level: number): number => api.coord([dataIndex, level])[1];
      const [x] = api.coord([dataIndex, value]);
      const [low, high] = [heightOf(value - (margin ?? 0)), heightOf(value + (margin ?? 0))];
      const pathData = `M${x - 4} ${low}h8m-4 0V${high}m-4 0h8`;
      const text = { text: label, fill: look.ink, font: `12px ${look.font}` };
      const y = Math.min(high, heightOf(0)) - 4;
      return {
        type: 'group',
        children: [
          { type: 'path', ignore: !margin, shape: { pathData }, style: { stroke: look.ink, fill: 'none' } },
          { type: 'text', style: { ...text, x, y, align: 'center', verticalAlign: 'bottom' } },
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
