import type { EChartsOption, LineSeriesOption } from 'echarts';
import { CUTOFFS, isRanking, metricLabel, metricName, TASK_METRICS } from '../evaluation/metrics';
import type { ModelInfo } from '../models/contract';
import { fullLabel } from '../studies/describe';
import type { Study } from '../studies/types';
import { categoryAxis, frame, markerOf, valueAxis, type Builder, type Look } from './style';

interface Line {
  model: ModelInfo;
  /** The model's place in the study. */
  position: number;
  points: { value: number; symbolSize: number }[];
}

function lineChart(look: Look, lines: Line[], ticks: string[], xName: string, yName: string): EChartsOption | null {
  if (lines.length === 0) return null;
  const series = lines.map(({ model, position, points }): LineSeriesOption => ({
    type: 'line',
    name: fullLabel(model),
    color: model.colour,
    symbol: markerOf(position),
    showAllSymbol: true,
    lineStyle: { width: lines.length > 8 ? 1.25 : 2 },
    data: points,
  }));
  const values = lines.flatMap(({ points }) => points.map(({ value }) => value));
  return {
    ...frame(look, [...new Set(lines.map(({ model }) => fullLabel(model)))]),
    xAxis: categoryAxis(look, ticks, xName),
    yAxis: valueAxis(look, yName, values, { scale: true }),
    series,
  };
}

export const metricAtK: Builder = ({ comparison: { rows, metric } }, look) => {
  if (!isRanking(metric)) return null;
  const lines = rows.flatMap(({ model, seeds, metrics }, position) => {
    if (seeds === 0) return [];
    return {
      model,
      position,
      points: CUTOFFS.map((k) => ({ value: metrics[metricName({ ...metric, k })].mean, symbolSize: 7 })),
    };
  });
  return lineChart(look, lines, CUTOFFS.map(String), 'K', metricLabel(metric, 'K'));
};

/** A line for each run, with a large marker on the epoch that was kept. */
function byEpoch(field: 'validation' | 'loss', axisName: (study: Study) => string): Builder {
  return ({ study, comparison: { rows } }, look) => {
    const runs = study.runs.filter(({ epochs }) => epochs.length > 0);
    const longest = Math.max(0, ...runs.map(({ epochs }) => epochs.length));
    const lines = runs.map(({ model, epochs, bestEpoch }) => {
      const position = rows.findIndex((row) => row.model.name === model);
      const small = longest > 40 ? 0 : 4;
      const points = epochs.map((point) => ({
        value: point[field],
        symbolSize: point.epoch === bestEpoch ? 11 : small,
      }));
      return { model: rows[position].model, position, points };
    });
    return lineChart(
      look,
      lines,
      Array.from({ length: longest }, (_, i) => String(i + 1)),
      'Epoch',
      axisName(study),
    );
  };
}

export const validationCurves = byEpoch(
  'validation',
  ({ protocol }) => `Validation ${metricLabel(TASK_METRICS[protocol.task].stopping)}`,
);
export const lossCurves = byEpoch('loss', () => 'Training loss');
