import { resolve } from 'node:path';
import { datasetLabel } from '../../core/data/dataset';
import { InputError } from '../../core/errors';
import { Explorer } from '../../core/explore/explorer';
import { notesOf, SCENE_FORMATS, type Focus, type GraphQuery } from '../../core/explore/scene';
import { renderScene } from '../../core/explore/write';
import { formatOfPath } from '../../core/figures/write';
import { writeOut } from '../../core/writing';
import { print } from '../output';
import { read, type ReadingOptions } from '../reading';
import type { CommonOptions } from '../session';

export interface GraphOptions extends CommonOptions, ReadingOptions, Pick<GraphQuery, 'amount' | 'sharedItems'> {
  user?: string;
  community?: string;
  hops?: string;
  hyperedges?: boolean;
  matrix?: boolean;
  out: string;
}

export async function graph(paths: string[], options: GraphOptions): Promise<void> {
  const { user, community, amount, sharedItems, matrix } = options;
  const [out, wantsHyperedges] = [resolve(options.out), options.hyperedges || matrix];
  const format = formatOfPath(out, SCENE_FORMATS);
  if (wantsHyperedges && user === undefined) throw new InputError('Say whose hyperedges to draw, with --user.');
  let focus: Focus = community === undefined ? { kind: 'overview' } : { kind: 'community', id: community };
  if (user !== undefined) focus = { kind: wantsHyperedges ? 'hyperedges' : 'user', id: user };
  const dataset = await read(paths, options);
  const scene = await new Explorer(dataset.data).scene({
    focus,
    amount,
    sharedItems,
    hops: options.hops === '2' ? 2 : 1,
  });
  await writeOut(out, await renderScene(scene, format, { source: datasetLabel(dataset), asMatrix: matrix }));
  const notes = notesOf(scene, matrix);
  print(options, { files: [out], notes }, [notes.join('\n'), out]);
}
