import type { Task } from '../data/protocol';
import { gainBars, metricBars } from './bars';
import { lossCurves, metricAtK, validationCurves } from './lines';
import type { Builder, FigureData } from './style';

export interface Figure {
  title: string;
  /** How to read it. */
  caption: string;
  /** Completes "It needs …". */
  needs: string;
  /** What its whiskers stand for, if it draws any. */
  whiskers?(data: FigureData): string | false;
  /** If it has a meaning in one task only. */
  task?: Task;
  build: Builder;
}

export const FIGURES = {
  metrics: {
    title: 'Test score',
    caption: 'With seeds or folds, whiskers show the standard deviation.',
    needs: 'a finished run',
    whiskers: ({ comparison }) =>
      comparison.rows.some(({ metrics }) => Object.values(metrics)[0]?.deviation != null) && 'standard deviation',
    build: metricBars,
  },
  curves: {
    title: 'Validation by epoch',
    caption: 'A large marker shows the epoch that was kept.',
    needs: 'a finished epoch',
    build: validationCurves,
  },
  gains: {
    title: 'Gain over the simpler model',
    caption: 'Whiskers show the 95% interval. Pale bars are within noise.',
    needs: 'finished runs of two models',
    whiskers: () => '95% interval',
    build: gainBars,
  },
  'at-k': {
    title: 'Score by list length',
    caption: 'Test rows, at each cut-off K.',
    needs: 'a finished ranking run',
    task: 'ranking',
    build: metricAtK,
  },
  loss: {
    title: 'Training loss',
    caption: "Each model's own loss, with its penalties.",
    needs: 'a finished epoch',
    build: lossCurves,
  },
} satisfies Record<string, Figure>;

export type FigureName = keyof typeof FIGURES;
export const FIGURE_NAMES = Object.keys(FIGURES) as FigureName[];
export const IMAGE_FORMATS = ['svg', 'png'] as const;
export type ImageFormat = (typeof IMAGE_FORMATS)[number];
