import type { LineSeriesOption } from 'echarts';
import { CUTOFFS, metricLabel, metricName, STOPPING_METRIC } from '../evaluation/metrics';
import type { ModelInfo } from '../models/contract';
import { categoryAxis, frame, markerOf, valueAxis, type Builder } from './style';

function line({ label, colour }: ModelInfo, position: number, data: LineSeriesOption['data']): LineSeriesOption {
  return { type: 'line', name: label, color: colour, symbol: markerOf(position), symbolSize: 7, data };
}

export const metricAtK: Builder = ({ comparison: { rows, metric } }, look) => {
  const values = rows.map(({ seeds, metrics }) =>
    seeds > 0 ? CUTOFFS.map((k) => metrics[metricName({ ...metric, k })].mean) : [],
  );
  const series = rows.flatMap(({ model, seeds }, position) =>
    seeds > 0 ? line(model, position, values[position]) : [],
  );
  if (series.length === 0) return null;
  return {
    ...frame(look, { legend: true }),
    xAxis: categoryAxis(look, CUTOFFS.map(String), 'K'),
    yAxis: valueAxis(look, metricLabel(metric, 'K'), values.flat(), { scale: true }),
    series,
  };
};

/** A line for each run, with a large marker on the epoch that was kept. */
function byEpoch(field: 'validation' | 'loss', axisName: string): Builder {
  return ({ study, comparison }, look) => {
    const runs = study.runs.filter(({ epochs }) => epochs.length > 0);
    if (runs.length === 0) return null;
    const series = runs.map(({ model, epochs, bestEpoch }) => {
      const position = comparison.rows.findIndex((row) => row.model.name === model);
      const points = epochs.map((point) => ({ value: point[field], symbolSize: point.epoch === bestEpoch ? 11 : 4 }));
      return { ...line(comparison.rows[position].model, position, points), showAllSymbol: true };
    });
    const values = runs.flatMap(({ epochs }) => epochs.map((point) => point[field]));
    const longest = Math.max(...runs.map(({ epochs }) => epochs.length));
    const labels = Array.from({ length: longest }, (_, i) => String(i + 1));
    return {
      ...frame(look, { legend: true }),
      xAxis: categoryAxis(look, labels, 'Epoch'),
      yAxis: valueAxis(look, axisName, values, { scale: true }),
      series,
    };
  };
}

export const validationCurves = byEpoch('validation', `Validation ${metricLabel(STOPPING_METRIC)}`);
export const lossCurves = byEpoch('loss', 'Training loss');
