// How a dataset reads, in the window and on the command line.
import { counted, formatCount } from '../text';
import type { DatasetSummary, FileReading } from './dataset';

export interface Fact {
  label: string;
  value: string;
  detail: string;
}

function percent(share: number): string {
  return share.toLocaleString('en-US', { style: 'percent', maximumSignificantDigits: 2 });
}

function monthOf(day: string): string {
  return new Date(day).toLocaleDateString('en-US', { month: 'short', year: 'numeric', timeZone: 'UTC' });
}

function describeTime({ hasTime, period }: DatasetSummary): [value: string, detail: string] {
  if (!period) return hasTime ? ['Order only', 'no dates'] : ['None', 'ordered at random'];
  return [[...new Set(period.map((day) => day.slice(0, 4)))].join('–'), period.map(monthOf).join(' to ')];
}

export function describeDataset(summary: DatasetSummary): Fact[] {
  const { users, items, interactions, links, linkedUsers, tokens, ratingMin, ratingMax } = summary;
  const facts = [
    ['Users', formatCount(users), `${(interactions / users).toFixed(1)} interactions each`],
    ['Items', formatCount(items), tokens > 0 ? counted(tokens, 'content token') : 'no content'],
    ['Interactions', formatCount(interactions), `${percent(interactions / users / items)} of all pairs`],
    ['Links', formatCount(links), links > 0 ? `${counted(linkedUsers, 'rater')} linked` : 'no social network'],
    ratingMin === null
      ? ['Ratings', 'None', 'implicit feedback']
      : ['Ratings', `${ratingMin} to ${ratingMax}`, 'explicit feedback'],
    ['Time', ...describeTime(summary)],
  ];
  return facts.map(([label, value, detail]) => ({ label, value, detail }));
}

export function describeFile({ name, holds, rows, columns = [] }: FileReading): string[] {
  return [
    name,
    holds === 'unused' ? 'not used' : holds,
    rows === undefined ? '' : formatCount(rows),
    columns.join(', '),
  ];
}
