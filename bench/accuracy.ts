import { mean } from '../src/core/arrays';
import { formatMetric } from '../src/core/text';
import { modelsFor, realData, runKith, runOf } from './programs';
import { HR, NDCG, printTable, printTargets, scoresOf, type Target } from './report';

export function againstPopularity(): void {
  const models = ['popularity', 'upsi', 'hgath'];
  const studies = ['ciaodvd', 'lastfm', 'ciao', 'douban'].map((name) => ({
    name,
    study: runKith(realData(name), models.join()),
  }));
  const rows = studies.map(({ name, study }) => [
    name,
    ...[[HR, NDCG], ['ndcg@10/full']].flatMap((names) =>
      models.map((model) => scoresOf(runOf(study, model), ...names)),
    ),
  ]);
  printTable(['Data', ...models, ...models.map((model) => `${model}, all items`)], rows);
  printTargets(
    studies.flatMap(({ name, study }) =>
      models.slice(1).map((model): Target => {
        const ratio = runOf(study, model).metrics[NDCG] / runOf(study, 'popularity').metrics[NDCG];
        return [`${model} has 1.1× popularity's NDCG on ${name}`, `${ratio.toFixed(2)}×`, ratio >= 1.1];
      }),
    ),
  );
}

export function everyModel(): void {
  const [ranking, rating] = (['ranking', 'rating'] as const).map((task) =>
    runKith(realData('filmtrust'), modelsFor(task).join(), `--task ${task}`),
  );
  const cell = (study: typeof ranking, model: string, ...names: string[]): string => {
    const run = study.result.runs.find((each) => each.model === model);
    return run ? `${scoresOf(run, ...names)} ${run.remarks.map((remark) => remark[0].toUpperCase()).join(' ')}` : '';
  };
  const models = [...new Set([...modelsFor('ranking'), ...modelsFor('rating')])];
  printTable(
    ['Model', 'HR / NDCG', 'NDCG, all items', 'RMSE / MAE'],
    models.map((model) => [
      model,
      cell(ranking, model, HR, NDCG),
      cell(ranking, model, 'ndcg@10/full'),
      cell(rating, model, 'rmse', 'mae'),
    ]),
  );
  const worstHr = Math.min(...ranking.result.runs.map(({ metrics }) => metrics[HR]));
  const worstRmse = Math.max(...rating.result.runs.map(({ metrics }) => metrics.rmse));
  printTargets([
    [`Every ${HR} is over 0.75`, formatMetric(worstHr), worstHr > 0.75],
    ['Every RMSE is under 0.89', formatMetric(worstRmse), worstRmse < 0.89],
  ]);
}

interface Published {
  dataset: string;
  options: string;
  metrics: [string, string];
  figures: Record<string, [number, number]>;
}

const SPLITS = 3;
const YANG = {
  options: '--task rating --split random:60/20/20 --linked-only',
  metrics: ['rmse', 'mae'] as [string, string],
};

const PUBLISHED: Record<string, Published> = {
  'LibRec 1.3': {
    dataset: 'filmtrust',
    options: '--task rating --split kfold:5',
    metrics: ['rmse', 'mae'],
    figures: {
      mf: [0.802, 0.611],
      sorec: [0.831, 0.638],
      soreg: [0.875, 0.668],
      socialmf: [0.844, 0.642],
      trustsvd: [0.787, 0.607],
    },
  },
  'RecBole-GNN': {
    dataset: 'lastfm',
    options: '--split per-user:80/10/10',
    metrics: ['recall@10/full', 'ndcg@10/full'],
    figures: {
      diffnet: [0.1757, 0.1694],
      mhcn: [0.2123, 0.2068],
      lightgcn: [0.2064, 0.1972],
      ncf: [0.1696, 0.1604],
      bpr: [0.1761, 0.1674],
    },
  },
  'Yang et al. on Ciao': {
    ...YANG,
    dataset: 'ciao',
    figures: {
      'gcmc-sn': [1.0301, 0.797],
      graphrec: [1.004, 0.7591],
      cune: [1.0002, 0.7591],
      consisrec: [0.9722, 0.7394],
      soreg: [1.0066, 0.7595],
      socialmf: [1.0013, 0.7535],
      sorec: [1.2024, 0.8693],
    },
  },
  'Yang et al. on Epinions': {
    ...YANG,
    dataset: 'epinions',
    figures: {
      'gcmc-sn': [1.107, 0.848],
      graphrec: [1.0799, 0.8219],
      cune: [1.0681, 0.8284],
      consisrec: [1.0495, 0.8046],
      soreg: [1.0751, 0.8309],
      socialmf: [1.0706, 0.8264],
      sorec: [1.3389, 1.0618],
    },
  },
};

/** Each set of published figures, as a benchmark named for its dataset. */
export const AGAINST_PUBLISHED = Object.fromEntries(
  Object.entries(PUBLISHED).map(([source, { dataset, options, metrics, figures }]) => [
    `published-${dataset}`,
    (): void => {
      const runs = Array.from({ length: SPLITS }, (_, seed) =>
        runKith(realData(dataset), Object.keys(figures).join(), `${options} --split-seed ${seed}`),
      ).flatMap(({ result }) => result.runs);
      const targets = Object.entries(figures).map(([model, published]): Target => {
        const measured = metrics.map((name) =>
          mean(runs.filter((run) => run.model === model).map((run) => run.metrics[name])),
        );
        const isMet = measured.every((value, i) =>
          metrics[0] === 'rmse' ? value <= 1.02 * published[i] : value >= 0.98 * published[i],
        );
        return [
          `${model} is within 2% of ${published.join(' / ')}, or better`,
          measured.map(formatMetric).join(' / '),
          isMet,
        ];
      });
      console.log(`${source}: ${metrics.join(' / ')}\n`);
      printTargets(targets);
    },
  ]),
);
