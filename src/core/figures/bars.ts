import type { EChartsOption } from 'echarts';
import { isRanking, metricLabel, metricName } from '../evaluation/metrics';
import { describeComponents, describeStep, fullLabel } from '../studies/describe';
import { formatGain, formatMetric } from '../text';
import { categoryAxis, frame, valueAxis, whiskers, type Builder, type Look, type Whisker } from './style';

interface Bar extends Whisker {
  /** A line each, under a column. */
  names: string[];
  colour: string;
  faded?: boolean;
}

/** Beyond these, names no longer fit under columns, and the bars lie on their side. */
const [MOST_COLUMNS, LONGEST_COLUMN_NAME] = [5, 18];

/** Bars start at zero, so their lengths never overstate a difference. */
function barChart(look: Look, bars: Bar[], axisName: string): EChartsOption | null {
  if (bars.length === 0) return null;
  const lying =
    bars.length > MOST_COLUMNS || bars.some(({ names }) => names.some(({ length }) => length > LONGEST_COLUMN_NAME));
  const data = bars.map(({ value, colour, faded }) => ({
    value,
    itemStyle: { color: colour, opacity: faded ? 0.45 : 1 },
  }));
  const names = categoryAxis(
    look,
    bars.map((bar) => (lying ? bar.names.at(-1)! : bar.names.join('\n'))),
  );
  const categories = { ...names, inverse: lying, axisLabel: { ...names.axisLabel, lineHeight: 15, fontSize: 11 } };
  const values = valueAxis(
    look,
    axisName,
    bars.map(({ value }) => value),
    { lying },
  );
  const base = frame(look);
  return {
    ...base,
    ...(lying
      ? { xAxis: values, yAxis: categories, grid: { ...base.grid, top: 8, right: 56 } }
      : { xAxis: categories, yAxis: values }),
    series: [{ type: 'bar', barMaxWidth: lying ? 22 : 56, data }, whiskers(look, bars, lying)],
  };
}

export const metricBars: Builder = ({ comparison: { rows, metric } }, look) => {
  const bars = rows
    .filter(({ seeds }) => seeds > 0)
    .map(({ model, metrics }) => {
      const { mean, deviation } = metrics[metricName(metric)];
      return {
        names: [fullLabel(model)],
        colour: model.colour,
        value: mean,
        margin: deviation,
        label: formatMetric(mean),
      };
    });
  return barChart(look, bars, metricLabel(metric));
};

export const gainBars: Builder = ({ comparison: { gains, metric } }, look) => {
  const bars = gains.map((step) => ({
    names: [describeComponents(step), describeStep(step, fullLabel)].filter(Boolean),
    colour: step.model.colour,
    faded: step.verdict === 'within noise',
    value: step.gain,
    margin: step.margin,
    label: formatGain(step.gain),
  }));
  return barChart(look, bars, `${isRanking(metric) ? 'Gain' : 'Change'} in ${metricLabel(metric)}`);
};
