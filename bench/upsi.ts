// Kith's UPSI beside PyTorch's, and the targets that it has to meet. See docs/benchmarks.md.
import { writeFileSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { join } from 'node:path';
import { isDeepStrictEqual, parseArgs } from 'node:util';
import type { Run } from '../src/core/studies/types';
import { randomFiles } from '../src/core/testing/random-data';
import { formatMetric } from '../src/core/text';
import { freshFolder, runKith, runPeer, type KithStudy, type PeerRun, type Timed } from './programs';

const THREADS = 2;
const ABLATION = 'popularity,up,ups,ups-a,upsi';
const [HR, NDCG] = ['hr@10/sampled99', 'ndcg@10/sampled99'];

const { values, positionals: others } = parseArgs({
  options: { python: { type: 'string' }, peer: { type: 'string' } },
  allowPositionals: true,
});
const { python, peer } = values;
const datasets = process.env.KITH_DATASETS;
if (!datasets || !python || !peer) {
  console.error('Usage: KITH_DATASETS=DIR npm run bench -- --python PYTHON --peer upsi.py [MORE_DATASETS...]');
  process.exit(1);
}

function printTable(head: string[], rows: string[][]): void {
  for (const cells of [head, head.map(() => '---'), ...rows]) console.log(`| ${cells.join(' | ')} |`);
  console.log();
}

const runOf = ({ result }: KithStudy, model: string): Run => result.runs.find((run) => run.model === model)!;
const scoreOf = (study: KithStudy, model: string, metric = HR): number => runOf(study, model).metrics[metric];

function speedRow(dataset: string, program: string, { result, wall }: Timed<Run | PeerRun>): string[] {
  const { seconds, metrics, peakMiB, bestEpoch } = result;
  const times = [seconds!.prepare, seconds!.epoch, wall].map((value) => `${value.toFixed(2)} s`);
  return [
    dataset,
    program,
    ...times,
    String(bestEpoch),
    `${peakMiB} MiB`,
    ...[HR, NDCG].map((name) => formatMetric(metrics[name])),
  ];
}

const duels = ['ciaodvd', ...others].map((name) => {
  const study = runKith(join(datasets, name), 'upsi', THREADS);
  const [own, theirs] = [{ result: runOf(study, 'upsi'), wall: study.wall }, runPeer(python, peer, study, THREADS)];
  return { name, own, theirs, ratio: theirs.result.seconds.epoch / own.result.seconds!.epoch };
});

const ciao = runKith(join(datasets, 'ciaodvd'), ABLATION, THREADS);
const ciaoAlone = runKith(join(datasets, 'ciaodvd'), ABLATION, 1);
const sample = runKith(join(import.meta.dirname, '..', 'resources', 'sample'), ABLATION, THREADS);
const noiseFolder = freshFolder();
for (const [name, text] of Object.entries(randomFiles({ users: 4000, items: 1000, each: 15 }))) {
  writeFileSync(join(noiseFolder, name), text);
}
const noise = runKith(noiseFolder, ABLATION, THREADS);

console.log(`${cpus()[0].model}, ${availableParallelism()} cores, ${THREADS} threads\n`);
printTable(
  ['Data', 'UPSI in', 'Preparation', 'Epoch', 'Whole command', 'Best epoch', 'Peak memory', HR, NDCG],
  duels.flatMap(({ name, own, theirs }) => [speedRow(name, 'Kith', own), speedRow(name, 'PyTorch', theirs)]),
);
printTable(
  ['Data', 'Epoch', 'Whole command'],
  duels.map(({ name, own, theirs, ratio }) => [
    name,
    ...[ratio, theirs.wall / own.wall].map((x) => `${x.toFixed(1)}×`),
  ]),
);
const models = ABLATION.split(',');
const both = (study: KithStudy, model: string, candidates = 'sampled99'): string =>
  ['hr', 'ndcg'].map((measure) => formatMetric(scoreOf(study, model, `${measure}@10/${candidates}`))).join(' / ');
printTable(
  ['Model', 'CiaoDVD', 'CiaoDVD, all items', 'Sample', 'Random data'],
  models.map((model) => [model, both(ciao, model), both(ciao, model, 'full'), both(sample, model), both(noise, model)]),
);

const peak = Math.max(...ciao.result.runs.map(({ peakMiB }) => peakMiB!));
const metricsOf = ({ result }: KithStudy): Run['metrics'][] => result.runs.map(({ metrics }) => metrics);
const isSame = isDeepStrictEqual(metricsOf(ciao), metricsOf(ciaoAlone));
const luck = Math.max(...models.slice(1).map((model) => scoreOf(noise, model))) - scoreOf(noise, 'popularity');
const social = Math.min(...models.slice(2).map((model) => scoreOf(sample, model))) - scoreOf(sample, 'up');
const targets: [target: string, measured: string, isMet: boolean][] = [
  [`UPSI's ${HR} on CiaoDVD is at least 0.63`, formatMetric(scoreOf(ciao, 'upsi')), scoreOf(ciao, 'upsi') >= 0.63],
  [
    "Popularity's is within 0.02 of 0.56",
    formatMetric(scoreOf(ciao, 'popularity')),
    Math.abs(scoreOf(ciao, 'popularity') - 0.56) < 0.02,
  ],
  ['On random data no model leads popularity by more than 0.005', formatMetric(luck), luck <= 0.005],
  ['On the sample every social variant leads UP', formatMetric(social), social > 0],
  ["An epoch on CiaoDVD is at least 2× as fast as PyTorch's", `${duels[0].ratio.toFixed(1)}×`, duels[0].ratio >= 2],
  ['The five models take under 60 s on CiaoDVD', `${ciao.wall.toFixed(1)} s`, ciao.wall < 60],
  ['Each of them takes under 1 GiB', `${peak} MiB`, peak < 1024],
  [
    'One thread gives the same numbers',
    `${isSame ? 'identical' : 'different'}, in ${ciaoAlone.wall.toFixed(1)} s`,
    isSame,
  ],
];
printTable(
  ['Target', 'Measured', 'Met'],
  targets.map(([target, measured, isMet]) => [target, measured, isMet ? 'yes' : 'NO']),
);
if (targets.some(([, , isMet]) => !isMet)) process.exitCode = 1;
