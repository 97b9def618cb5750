// What a study's numbers depend on beside the model. Numbers compare only within one protocol.
import { InputError } from '../errors';

export type SplitRule = { kind: 'random' | 'temporal'; shares: [number, number, number] } | { kind: 'leave-one-out' };

export interface Protocol {
  task: 'ranking';
  /** As `parseSplit` reads it. */
  split: string;
  splitSeed: number;
}

export const DEFAULT_SPLIT = 'random:80/10/10';

export function parseSplit(text: string): SplitRule {
  const spec = text.trim().toLowerCase();
  if (spec === 'leave-one-out') return { kind: spec };
  const [, kind, ...parts] = /^(random|temporal)(?::(\d*\.?\d+)\/(\d*\.?\d+)\/(\d*\.?\d+))?$/.exec(spec) ?? [];
  if (kind !== 'random' && kind !== 'temporal') {
    throw new InputError(`Unknown split "${text}". Use random:80/10/10, temporal:80/10/10 or leave-one-out.`);
  }
  const [train, validation, test] = parts[0] === undefined ? [80, 10, 10] : parts.map(Number);
  if (Math.abs(train + validation + test - 100) > 1e-9) {
    throw new InputError(`The shares of the split "${text}" must add up to 100.`);
  }
  return { kind, shares: [train, validation, test] };
}

export function formatSplit(rule: SplitRule): string {
  return rule.kind === 'leave-one-out' ? rule.kind : `${rule.kind}:${rule.shares.join('/')}`;
}
