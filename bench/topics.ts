import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { serialize } from 'node:v8';
import { build } from 'vite';
import { protocolOf } from '../src/core/data/protocol';
import { readDataset } from '../src/core/data/reading';
import { makeSplit, trainingView } from '../src/core/data/split';
import { freshFolder, python, realData, THREADS, timed, type Peers } from './programs';
import { atLeast, printTable, printTargets, seconds, type Target } from './report';

export async function topics(peers: Peers): Promise<void> {
  const folder = freshFolder();
  await build({
    configFile: false,
    logLevel: 'error',
    ssr: { noExternal: true, resolve: { mainFields: ['module', 'main'] } },
    build: {
      ssr: join(import.meta.dirname, 'fit-topics.ts'),
      outDir: folder,
      rolldownOptions: { output: { entryFileNames: 'fit.mjs', chunkFileNames: '[name].mjs' } },
    },
  });
  const [rows, targets]: [string[][], Target[]] = [[], []];
  for (const name of ['ciaodvd', 'lastfm']) {
    const { data, summary } = await readDataset([realData(name)]);
    const protocol = protocolOf(summary, {});
    const [view, fitted] = [join(folder, 'view'), join(folder, 'fitted.json')];
    writeFileSync(
      view,
      serialize({ ...trainingView(data, makeSplit(data, protocol).training, protocol), narrowed: 0 }),
    );
    const own = Number(timed(process.execPath, [join(folder, 'fit.mjs'), view, fitted, String(THREADS)]).result);
    const { result: peer } = python<Record<'target' | 'perplexity' | 'iterations' | 'seconds', number>>(
      peers,
      'lda.py',
      [fitted],
    );
    const perplexities = [peer.target, peer.perplexity].map((value) => value.toFixed(0));
    rows.push([name, seconds(own), perplexities[0], seconds(peer.seconds), perplexities[1], String(peer.iterations)]);
    targets.push(atLeast(`LDA on ${name}, against scikit-learn`, 3, peer.seconds / own));
  }
  printTable(['LDA on', 'Kith', 'Perplexity', 'scikit-learn', 'Perplexity', 'Its iterations'], rows);
  printTargets(targets);
}
