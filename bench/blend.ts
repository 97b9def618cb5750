import { mean } from '../src/core/arrays';
import { formatMetric } from '../src/core/text';
import { realData, runKith, runOf, type KithStudy } from './programs';
import { FULL, NDCG, printTable, printTargets, seconds, type Target } from './report';

const onThreeSplits = (data: string, models: string, options = ''): KithStudy[] =>
  [0, 1, 2].map((seed) => runKith(realData(data), models, `${options} --jobs 1 --split-seed ${seed}`));

const scoresOf = (studies: KithStudy[], metric: string, model = 'blend'): number[] =>
  studies.map((study) => runOf(study, model).metrics[metric]);

function reaches(name: string, least: number, values: number[]): Target {
  const each = values.map(formatMetric).join(', ');
  return [`${name}: at least ${least}`, `${formatMetric(mean(values))} (${each})`, mean(values) >= least];
}

export function blend(): void {
  const targets = Object.entries({ ciao: 0.465, ciaodvd: 0.44, lastfm: 0.665 }).flatMap(([data, least]): Target[] => {
    const studies = onThreeSplits(data, 'blend');
    const slowest = Math.max(...studies.map(({ wall }) => wall));
    return [
      reaches(`${NDCG} on ${data}`, least, scoresOf(studies, NDCG)),
      [`The slowest of those commands: under a minute`, seconds(slowest), slowest < 60],
    ];
  });
  const perUser = onThreeSplits('lastfm', 'blend', '--split per-user:80/10/10');
  targets.push(reaches('recall@10/full on lastfm, split within users', 0.2123, scoresOf(perUser, 'recall@10/full')));
  printTargets(targets);
}

export function blendRating(): void {
  const targets: Target[] = [];
  for (const data of ['ciao', 'epinions']) {
    const studies = onThreeSplits(data, 'blend,bias', '--task rating --split random:60/20/20');
    const [own, bias] = [scoresOf(studies, 'rmse'), scoresOf(studies, 'rmse', 'bias')];
    const name = `RMSE on ${data} (${formatMetric(mean(own))}) under that of bias`;
    targets.push(
      reaches(
        name,
        0.012,
        bias.map((value, i) => value - own[i]),
      ),
    );
  }
  printTargets(targets);
}

/** The papers' two models, and strong baselines of each kind. */
const RIVALS = 'upsi,hgath,popularity,ease,itemknn,lightgcn,socialmf';

export function blendAgainstRivals(): void {
  const [rows, targets]: [string[][], Target[]] = [[], []];
  for (const [data, split] of [
    ['ciaodvd', 'random'],
    ['ciaodvd', 'temporal'],
    ['lastfm', 'random'],
  ]) {
    const study = runKith(realData(data), `blend,${RIVALS}`, `--split ${split}:80/10/10`);
    const cells = [NDCG, FULL].flatMap((metric) => {
      const own = runOf(study, 'blend').metrics[metric];
      const [best] = study.result.runs
        .filter(({ model }) => model !== 'blend')
        .sort((a, b) => b.metrics[metric] - a.metrics[metric]);
      targets.push([
        `Blend leads in ${metric} on ${data}, ${split}`,
        `${(own / best.metrics[metric]).toFixed(2)}×`,
        own > best.metrics[metric],
      ]);
      return [formatMetric(own), `${formatMetric(best.metrics[metric])} (${best.model})`];
    });
    rows.push([`${data}, ${split}`, ...cells]);
  }
  printTable(['NDCG', 'Blend, sampled', 'Best other', 'Blend, all items', 'Best other'], rows);
  printTargets(targets);
}
