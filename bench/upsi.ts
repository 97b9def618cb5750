import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Run } from '../src/core/studies/types';
import { randomFiles } from '../src/core/testing/random-data';
import { formatMetric } from '../src/core/text';
import { freshFolder, realData, runKith, runOf, type KithStudy } from './programs';
import { HR, NDCG, printTable, printTargets, scoresOf } from './report';

const ABLATION = 'popularity,up,ups,ups-a,upsi';

export function ablation(): void {
  const [ciao, ciaoAlone] = [2, 1].map((threads) => runKith(realData('ciaodvd'), ABLATION, '', threads));
  const sample = runKith(join(import.meta.dirname, '..', 'resources', 'sample'), ABLATION);
  const folder = freshFolder();
  for (const [name, text] of Object.entries(randomFiles({ users: 4000, items: 1000, each: 15 })))
    writeFileSync(join(folder, name), text);
  const noise = runKith(folder, ABLATION);

  const models = ABLATION.split(',');
  const rows = models.map((model) => {
    const [real, ...generated] = [ciao, sample, noise].map((study) => scoresOf(runOf(study, model), HR, NDCG));
    return [model, real, scoresOf(runOf(ciao, model), 'hr@10/full', 'ndcg@10/full'), ...generated];
  });
  printTable(['Model', 'CiaoDVD', 'CiaoDVD, all items', 'Sample', 'Random data'], rows);

  const hr = (study: KithStudy, model: string): number => runOf(study, model).metrics[HR];
  const peak = Math.max(...ciao.result.runs.map(({ peakMiB }) => peakMiB!));
  const metricsOf = ({ result }: KithStudy): Run['metrics'][] => result.runs.map(({ metrics }) => metrics);
  const isSame = isDeepStrictEqual(metricsOf(ciao), metricsOf(ciaoAlone));
  const luck = Math.max(...models.slice(1).map((model) => hr(noise, model))) - hr(noise, 'popularity');
  const social = Math.min(...models.slice(2).map((model) => hr(sample, model))) - hr(sample, 'up');
  printTargets([
    [`UPSI's ${HR} on CiaoDVD is at least 0.63`, formatMetric(hr(ciao, 'upsi')), hr(ciao, 'upsi') >= 0.63],
    [
      "Popularity's is within 0.02 of 0.56",
      formatMetric(hr(ciao, 'popularity')),
      Math.abs(hr(ciao, 'popularity') - 0.56) < 0.02,
    ],
    ['On random data no model leads popularity by more than 0.005', formatMetric(luck), luck <= 0.005],
    ['On the sample every social variant leads UP', formatMetric(social), social > 0],
    ['The five models take under 60 s on CiaoDVD', `${ciao.wall.toFixed(1)} s`, ciao.wall < 60],
    ['Each of them takes under 1 GiB', `${peak} MiB`, peak < 1024],
    [
      'One thread gives the same numbers',
      `${isSame ? 'identical' : 'different'}, in ${ciaoAlone.wall.toFixed(1)} s`,
      isSame,
    ],
  ]);
}
