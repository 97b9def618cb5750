import type { EChartsOption } from 'echarts';
import { metricLabel, metricName } from '../evaluation/metrics';
import { describeComponents, describeStep } from '../studies/describe';
import { formatGain, formatMetric } from '../text';
import { categoryAxis, frame, valueAxis, whiskers, type Builder, type Look, type Whisker } from './style';

interface Bar extends Whisker {
  name: string;
  colour: string;
  faded?: boolean;
}

/** Bars start at zero, so their lengths never overstate a difference. */
function barChart(look: Look, bars: Bar[], axisName: string): EChartsOption | null {
  if (bars.length === 0) return null;
  const data = bars.map(({ value, colour, faded }) => ({
    value,
    itemStyle: { color: colour, opacity: faded ? 0.45 : 1 },
  }));
  const names = bars.map(({ name }) => name);
  const xAxis = categoryAxis(look, names);
  return {
    ...frame(look),
    xAxis: { ...xAxis, axisLabel: { ...xAxis.axisLabel, lineHeight: 15, fontSize: 11 } },
    yAxis: valueAxis(
      look,
      axisName,
      bars.map(({ value }) => value),
    ),
    series: [{ type: 'bar', barMaxWidth: 56, data }, whiskers(look, bars)],
  };
}

export const metricBars: Builder = ({ comparison: { rows, metric } }, look) => {
  const bars = rows
    .filter(({ seeds }) => seeds > 0)
    .map(({ model, metrics }) => {
      const { mean, deviation } = metrics[metricName(metric)];
      return { name: model.label, colour: model.colour, value: mean, margin: deviation, label: formatMetric(mean) };
    });
  return barChart(look, bars, metricLabel(metric));
};

export const gainBars: Builder = ({ comparison: { gains, metric } }, look) => {
  const bars = gains.map((step) => ({
    name: `${describeComponents(step)}\n${describeStep(step)}`,
    colour: step.model.colour,
    faded: step.verdict === 'within noise',
    value: step.gain,
    margin: step.margin,
    label: formatGain(step.gain),
  }));
  return barChart(look, bars, `Gain in ${metricLabel(metric)}`);
};
