// What names and describes a dataset, from its data alone.
import { createHash } from 'node:crypto';
import { countWhere, extent, tally } from '../../arrays';
import type { DatasetData, DatasetSummary } from '../dataset';
import type { FileReading } from '../mapping';
import { PARTS } from '../protocol';
import { findingsOf, type Findings } from './findings';
import { EARLIEST_UNIX_TIME } from './times';

export function hashOf(data: DatasetData): string {
  const { userIds, itemIds, tokenNames, tokenLabels, titles, interactions, links, content } = data;
  const arrays = [interactions.user, interactions.item, interactions.rating, interactions.time];
  arrays.push(links.truster, links.trustee, content.item, content.token, content.author);
  const hash = createHash('sha256');
  hash.update(JSON.stringify([userIds, itemIds, tokenNames, titles, arrays.map((array) => array?.length)]));
  for (const array of arrays) if (array) hash.update(array);
  // These add to the hash only where present, so data without them has the same hash in every release.
  if (interactions.part) hash.update('part').update(interactions.part);
  if (links.weight) hash.update('weight').update(links.weight);
  if (tokenLabels) hash.update(JSON.stringify(tokenLabels));
  return hash.digest('hex').slice(0, 16);
}

export function summarise(data: DatasetData, rows: number, files: FileReading[], found: Findings): DatasetSummary {
  const { interactions, links, userIds } = data;
  const users = (interactions.user.at(-1) ?? -1) + 1;
  const [outgoing, incoming] = [tally(links.truster, userIds.length), tally(links.trustee, userIds.length)];
  const counts = {
    users,
    items: data.itemIds.length,
    interactions: interactions.user.length,
    duplicates: rows - interactions.user.length,
    links: links.truster.length,
    linkedUsers: countWhere(users, (user) => outgoing[user] + incoming[user] > 0),
    tokens: data.tokenNames.length,
  };
  // Undoes float32's rounding of a rating such as 0.1.
  const [ratingMin, ratingMax] = interactions.rating
    ? extent(interactions.rating).map((r) => +r.toPrecision(7))
    : [null, null];
  const day = (seconds: number): string => new Date(1000 * seconds).toISOString().slice(0, 10);
  const span = interactions.time && extent(interactions.time);
  const sizes = interactions.part && tally(interactions.part, PARTS.length);
  const own = findingsOf(data, counts);
  const alerts = [...found.alerts, ...own.alerts];
  return {
    ...counts,
    ratingMin,
    ratingMax,
    hasTime: span !== undefined,
    period: span && span[1] >= EARLIEST_UNIX_TIME ? [day(span[0]), day(span[1])] : null,
    givenSplit: sizes ? { training: sizes[0], validation: sizes[1], test: sizes[2] } : null,
    files,
    warnings: [...alerts, ...found.notes, ...own.notes],
    alerts,
  };
}
