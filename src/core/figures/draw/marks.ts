// The bars, lines, points and cells of a plot as ECharts series.
import type { BarSeriesOption, CustomSeriesOption, SeriesOption } from 'echarts';
import { extent } from '../../arrays';
import { namesIn, type Plot, type Series } from '../plot';
import type { Pen } from './look';

/** Markers, dashes and patterns tell series apart without colour. */
const MARKERS = ['circle', 'rect', 'triangle', 'diamond', 'path://M0 0h2L1 2z', 'emptyCircle', 'emptyRect'];
const DASHES = [undefined, [4, 2], [1, 1.5], [5, 1.5, 1, 1.5]];
const HATCHES = [undefined, Math.PI / 4, -Math.PI / 4, 0, Math.PI / 2];
const MOST_MARKERS = 30;
/** Of a category's width. */
const GROUP_WIDTH = 0.7;

const positionOn = ({ scale }: Plot['x'], value: number): number => (scale === 'time' ? 1000 * value : value);

/** Error bars, with each bar's label beyond whatever reaches furthest. */
function whiskers({ look, em, small }: Pen, plot: Plot, place: number, isLying: boolean): CustomSeriesOption {
  const { points, name } = plot.series[place];
  const shift = plot.kind === 'bars' ? GROUP_WIDTH * ((place + 0.5) / plot.series.length - 0.5) : 0;
  return {
    type: 'custom',
    name,
    silent: true,
    clip: false,
    z: 10,
    tooltip: { show: false },
    encode: isLying ? { y: 0, x: [1, 2] } : { x: 0, y: [1, 2] },
    data: points.map(({ x, y, margin }) => [x, y - (margin ?? 0), y + (margin ?? 0)]),
    renderItem: ({ dataIndex }, api) => {
      const { x, y, margin, label = '' } = points[dataIndex];
      const across = shift && shift * (api.size!([1, 1]) as number[])[isLying ? 1 : 0];
      const pointAt = (level: number): number[] => {
        const [left, top] = api.coord(isLying ? [level, x] : [x, level]);
        return isLying ? [left, top + across] : [left + across, top];
      };
      const [low, high, half] = [y - (margin ?? 0), y + (margin ?? 0), em(0.25)];
      const cap = isLying ? `m0 ${-half}v${2 * half}m0 ${-half}` : `m${-half} 0h${2 * half}m${-half} 0`;
      const pathData = `M${pointAt(low).join(' ')}${cap}L${pointAt(high).join(' ')}${cap}`;
      const [left, top] = pointAt(Math.max(high, 0));
      const where = isLying
        ? ({ x: left + em(0.4), y: top, align: 'left', verticalAlign: 'middle' } as const)
        : ({ x: left, y: top - em(0.3), align: 'center', verticalAlign: 'bottom' } as const);
      const text = {
        text: plot.kind === 'bars' ? label : '',
        fill: look.ink,
        font: `${small(0.92)}px ${look.font}`,
        ...where,
      };
      return {
        type: 'group',
        children: [
          {
            type: 'path',
            ignore: !margin,
            shape: { pathData },
            style: { stroke: look.ink, fill: 'none', lineWidth: em(1 / 12) },
          },
          { type: 'text', style: text },
        ],
      };
    },
  };
}

function bars(pen: Pen, plot: Plot, isLying: boolean): SeriesOption[] {
  const isGrouped = plot.series.length > 1;
  const drawn = plot.series.map(({ name, colour, points }, place): BarSeriesOption => {
    const rotation = pen.look.hasPatterns ? HATCHES[place % HATCHES.length] : undefined;
    const decal = {
      color: 'rgba(255,255,255,0.7)',
      dashArrayX: [1, 0],
      dashArrayY: [1, 3 + 2 * Math.floor(place / HATCHES.length)],
      rotation,
    };
    return {
      type: 'bar',
      name,
      color: colour,
      itemStyle: rotation === undefined ? {} : { decal },
      ...(isGrouped
        ? { barGap: 0, barCategoryGap: `${100 - 100 * GROUP_WIDTH}%` }
        : { barMaxWidth: pen.em(isLying ? 1.8 : 4.6) }),
      data: points.map(({ x, y, colour: own, isFaded }) => ({
        value: isLying ? [y, x] : [positionOn(plot.x, x), y],
        itemStyle: { color: own, opacity: isFaded ? 0.45 : 1 },
      })),
    };
  });
  const isAnnotated = ({ points }: Series): boolean => points.some(({ margin, label }) => margin || label);
  return [
    ...drawn,
    ...plot.series.flatMap((series, place) => (isAnnotated(series) ? whiskers(pen, plot, place, isLying) : [])),
  ];
}

function band({ name, colour, points }: Series): CustomSeriesOption {
  const edge = (sign: number): number[][] => points.map(({ x, y, margin }) => [x, y + sign * (margin ?? 0)]);
  const outline = [...edge(1), ...edge(-1).reverse()];
  return {
    type: 'custom',
    name,
    silent: true,
    clip: true,
    tooltip: { show: false },
    data: outline,
    renderItem: ({ dataIndex }, api) =>
      dataIndex > 0
        ? null
        : {
            type: 'polygon',
            shape: { points: outline.map((point) => api.coord(point)) },
            style: { fill: colour, opacity: 0.16 },
          },
  };
}

function lines(pen: Pen, plot: Plot): SeriesOption[] {
  const [names, { em }] = [namesIn(plot), pen];
  const longest = Math.max(...plot.series.map(({ points }) => points.length));
  const stride = Math.ceil(longest / (longest > MOST_MARKERS ? 8 : Infinity)) || 1;
  const drawn = plot.series.map(({ name, colour, points }): SeriesOption => {
    const [place, width] = [names.indexOf(name), em(names.length > 8 ? 0.1 : 0.15)];
    const data = points.map(({ x, y, isMarked }, i) => ({
      value: [positionOn(plot.x, x), y],
      symbolSize: em(
        isMarked
          ? 0.9
          : plot.kind === 'points'
            ? 0.75
            : i % stride > 0 || plot.x.scale === 'time'
              ? 0
              : longest > 8
                ? 0.4
                : 0.55,
      ),
    }));
    const common = { name, color: colour, symbol: MARKERS[place % MARKERS.length], data };
    if (plot.kind === 'points') return { ...common, type: 'scatter', itemStyle: { opacity: 1 } };
    const type = DASHES[place % DASHES.length]?.map((length) => length * width);
    return {
      ...common,
      type: 'line',
      showAllSymbol: true,
      lineStyle: { width, type },
      areaStyle: plot.x.scale === 'time' ? { opacity: 0.12 } : undefined,
    };
  });
  const spread = plot.series.flatMap((series, place) => {
    if (!series.points.some(({ margin }) => margin)) return [];
    return plot.kind === 'lines' && series.points.length > 1 ? band(series) : whiskers(pen, plot, place, false);
  });
  return [...drawn, ...spread];
}

function cells({ em, small, look }: Pen, { series: [{ points }] }: Plot): SeriesOption[] {
  const [least, most] = extent(points.map(({ value }) => value!));
  const data = points.map(({ x, y, value, label = '', isMarked }) => ({
    value: [x, y, value!],
    label: { formatter: () => label, color: value! > (least + most) / 2 ? '#ffffff' : '#1a1d21', textBorderWidth: 0 },
    itemStyle: { borderColor: isMarked ? '#e69f00' : look.surface, borderWidth: em(isMarked ? 0.25 : 0.1) },
  }));
  return [{ type: 'heatmap', data, label: { show: true, fontSize: small(0.85) } }];
}

export function marksOf(pen: Pen, plot: Plot, isLying: boolean): SeriesOption[] {
  if (plot.kind === 'heat') return cells(pen, plot);
  return plot.kind === 'bars' ? bars(pen, plot, isLying) : lines(pen, plot);
}
