import type { Task } from '../data/protocol';
import { InputError } from '../errors';
import { listed } from '../text';
import { bias } from './baselines/bias';
import { bpr } from './baselines/bpr';
import { cnsr } from './baselines/cnsr';
import { consisrec } from './baselines/consisrec';
import { cune } from './baselines/cune';
import { diffnet } from './baselines/diffnet';
import { ease } from './baselines/ease';
import { gcmcSn } from './baselines/gcmc-sn';
import { graphrec } from './baselines/graphrec';
import { itemknn } from './baselines/itemknn';
import { lightgcn } from './baselines/lightgcn';
import { mf } from './baselines/mf';
import { mhcn } from './baselines/mhcn';
import { ncf } from './baselines/ncf';
import { popularity } from './baselines/popularity';
import { scan } from './baselines/scan';
import { sdae } from './baselines/sdae';
import { socialmf } from './baselines/socialmf';
import { sorec } from './baselines/sorec';
import { soreg } from './baselines/soreg';
import { trustsvd } from './baselines/trustsvd';
import { blend } from './blend';
import type { ModelDefinition, ModelInfo } from './contract';
import { hgath } from './hgath';
import { up, ups, upsA, upsi } from './upsi';

export const GROUPS: Record<string, ModelDefinition[]> = {
  'UPSI and HGATH': [up, ups, upsA, upsi, hgath],
  "Kith's own": [blend],
  References: [popularity, bias, mf, itemknn, ease, lightgcn],
  "The UPSI paper's baselines": [bpr, socialmf, ncf, scan, cnsr, sdae],
  "The HGATH paper's baselines": [sorec, soreg, cune, gcmcSn, graphrec, consisrec],
  'Stronger social peers': [trustsvd, diffnet, mhcn],
};

export const MODELS: ModelDefinition[] = Object.values(GROUPS).flat();

/** What every study of a task is compared with. */
export const REFERENCE_MODELS: Record<Task, string> = { ranking: popularity.name, rating: bias.name };

export function findModel(name: string): ModelDefinition {
  const model = MODELS.find((candidate) => candidate.name === name.trim().toLowerCase());
  if (model) return model;
  throw new InputError(`Unknown model "${name}". Choose from ${listed(MODELS.map((each) => each.name))}.`);
}

export function modelInfo(modelName: string, task: Task): ModelInfo {
  const { name, label, summary, colour, tasks, reconstructed, extends: base } = findModel(modelName);
  const remarks = [
    ...(reconstructed ? ['reconstructed' as const] : []),
    ...(tasks[task] === 'adapted' ? ['adapted' as const] : []),
  ];
  return { name, label, summary, colour, remarks, extends: base };
}
