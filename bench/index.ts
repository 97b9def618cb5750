// The measurements of docs/benchmarks.md and docs/results.md.
import { availableParallelism, cpus } from 'node:os';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { AGAINST_PUBLISHED, againstPopularity, everyModel } from './accuracy';
import { blend, blendAgainstRivals, blendRating } from './blend';
import { againstGeometric, againstPyTorch, againstSurprise } from './duels';
import { explanations } from './explanations';
import { features, startUp } from './features';
import { epinions, shortcuts } from './hgath';
import { opening } from './opening';
import { THREADS, type Peers } from './programs';
import { fullRanking, shortlist } from './ranking';
import { scale } from './scale';
import { studies } from './studies';
import { threads } from './threads';
import { topics } from './topics';
import { ablation } from './upsi';
import { exploring } from './window';

type Benchmarks = Record<string, (peers: Peers) => void | Promise<void>>;

/** `speed` runs them all. */
const SPEED: Benchmarks = {
  scale,
  'start-up': startUp,
  pytorch: againstPyTorch,
  geometric: againstGeometric,
  surprise: againstSurprise,
  topics,
  threads,
  'full-ranking': fullRanking,
  features,
};

const BENCHMARKS: Benchmarks = {
  ...SPEED,
  opening,
  studies,
  exploring,
  blend,
  'blend-rating': blendRating,
  'blend-against-rivals': blendAgainstRivals,
  shortlist,
  explanations,
  ablation,
  epinions,
  shortcuts,
  popularity: againstPopularity,
  'every-model': everyModel,
  ...AGAINST_PUBLISHED,
};

const options = { python: { type: 'string', default: 'python' }, peers: { type: 'string', default: '.' } } as const;
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const names = positionals.flatMap((name) => (name === 'speed' ? Object.keys(SPEED) : name));
if (names.length === 0 || names.some((name) => !(name in BENCHMARKS))) {
  console.error(
    `Usage: KITH_DATASETS=DIR npm run bench -- [--python PYTHON --peers DIR] speed|${Object.keys(BENCHMARKS).join('|')}...`,
  );
  process.exit(1);
}

console.log(`${cpus()[0].model}, ${availableParallelism()} cores, ${THREADS} threads\n`);
for (const name of names) {
  console.log(`## ${name}\n`);
  await BENCHMARKS[name]({ python: values.python, folder: resolve(values.peers) });
}
