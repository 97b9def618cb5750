// The experiments of the two papers, as studies.
import { InputError } from '../errors';
import { listed } from '../text';
import type { StudyRequest } from './types';

export interface Preset {
  name: string;
  title: string;
  request: StudyRequest;
}

const UPSI_LINE_UP = ['bpr', 'socialmf', 'ncf', 'scan', 'cnsr', 'sdae', 'upsi'];
export const HGATH_LINE_UP = ['sorec', 'socialmf', 'soreg', 'cune', 'gcmc-sn', 'graphrec', 'consisrec', 'hgath'];
/** UPSI, built up one component at a time. */
export const ABLATION_LINE_UP = ['up', 'ups', 'ups-a', 'upsi'];

/** The models of each comparison in the two papers. */
export const LINE_UPS: Record<string, string[]> = {
  'UPSI ablation': ABLATION_LINE_UP,
  'UPSI and its baselines': UPSI_LINE_UP,
  'HGATH and its baselines': HGATH_LINE_UP,
};

const UPSI = { task: 'ranking', split: 'random:80/10/10', models: ['upsi'] };
const HGATH = { task: 'rating', split: 'random:60/20/20', linkedOnly: true, models: ['hgath'] };

const preset = (name: string, title: string, request: StudyRequest): Preset => ({
  name,
  title,
  request: { ...request, preset: name },
});

export const PRESETS: Preset[] = [
  preset('upsi-baselines', 'UPSI and its baselines', { ...UPSI, models: UPSI_LINE_UP }),
  // Every run is scored at each K, so this one shares its runs with the one above.
  preset('upsi-k', 'UPSI and its baselines by K', { ...UPSI, models: UPSI_LINE_UP }),
  preset('upsi-ablation', 'UPSI ablation', { ...UPSI, models: ABLATION_LINE_UP }),
  preset('upsi-window', 'UPSI by window w', { ...UPSI, sweeps: ['upsi.window=5,10,15,20,25'] }),
  preset('upsi-lambda', 'UPSI by penalty λ', { ...UPSI, sweeps: ['upsi.l2=0.00001,0.0001,0.001,0.01'] }),
  preset('upsi-dim', 'UPSI and neural baselines by dimension', {
    ...UPSI,
    models: ['ncf', 'scan', 'cnsr', 'upsi'],
    sweeps: ['dim=16,32,64'],
  }),
  preset('hgath-rating', 'HGATH and its baselines, rating', { ...HGATH, models: HGATH_LINE_UP }),
  preset('hgath-ranking', 'HGATH and its baselines, ranking', { ...UPSI, linkedOnly: true, models: HGATH_LINE_UP }),
  preset('hgath-encoders', 'HGATH by encoder', { ...HGATH, sweeps: ['hgath.encoder=none,gcn,gat,hgcn,hgat'] }),
  preset('hgath-dim', 'HGATH by dimension', { ...HGATH, sweeps: ['hgath.dim=8,16,32,64,128,256'] }),
  preset('hgath-keep', 'HGATH by share of neighbours', { ...HGATH, sweeps: ['hgath.keep=0.2,0.4,0.6,0.8,1'] }),
  preset('hgath-lr', 'HGATH by learning rate', { ...HGATH, sweeps: ['hgath.lr=0.0005,0.001,0.005,0.01,0.05,0.1'] }),
];

export function findPreset(name: string): Preset {
  const found = PRESETS.find((each) => each.name === name.toLowerCase());
  if (found) return found;
  throw new InputError(`Unknown preset "${name}". Choose from ${listed(PRESETS.map((each) => each.name))}.`);
}

/** `later` wins, also where it sets for all models what `earlier` set for one, or leaves a model out. */
function overlaid(earlier: StudyRequest, later: Partial<StudyRequest>): StudyRequest {
  const merged = {
    ...earlier,
    ...Object.fromEntries(Object.entries(later).filter(([, value]) => value !== undefined)),
  };
  const keyOf = (text: string): string => text.split('=')[0].trim().toLowerCase();
  const [keys, models] = [[...(later.settings ?? []), ...(later.sweeps ?? [])].map(keyOf), merged.models.map(keyOf)];
  const stands = (assignment: string): boolean => {
    const [key, model] = keyOf(assignment).split('.').reverse();
    return !keys.includes(key) && !keys.includes(keyOf(assignment)) && (!model || models.includes(model));
  };
  return {
    ...merged,
    settings: [...(earlier.settings ?? []).filter(stands), ...(later.settings ?? [])],
    sweeps: later.sweeps ?? earlier.sweeps?.filter(stands),
  };
}

/** Each request overrides those before it, and all start from their preset. */
export function layered(...requests: Partial<StudyRequest>[]): StudyRequest {
  const named = requests.findLast(({ preset: name }) => name !== undefined)?.preset;
  return requests.reduce(overlaid, named === undefined ? { models: [] } : findPreset(named).request);
}
