// The view around one user, and around one item.
import { indexOfId } from '../data/dataset';
import { hasSorted, rowOf, sharedCount } from '../graph/sparse';
import { clipped, counted, formatCount } from '../text';
import type { Network } from './network';
import { MOST_DRAWN, type GraphQuery, type Scene } from './scene';
import { Sketch, userKey, type Overlay } from './sketch';

const USUAL = { neighbours: 36, further: 44, items: 10, raters: 50 };
/** The arc that a node takes on its ring, and the room between rings. */
const [ARC, RING_GAP] = [38, 95];
/** Of a hub's neighbours, this many of the most active are compared by their items. */
const MOST_COMPARED = 300;

const ringFor = (count: number, inner: number): number =>
  Math.max(inner + RING_GAP, Math.min((count * ARC) / (2 * Math.PI), inner + 4 * RING_GAP));

function neighboursOf(sketch: Sketch, user: number): number[] {
  const { network, query } = sketch;
  const fits = (other: number): boolean => {
    const [forth, back] = [network.trusts(user, other), network.trusts(other, user)];
    return { any: true, trusts: forth, 'trusted by': back, mutual: forth && back }[query.direction ?? 'any'];
  };
  return [...rowOf(network.graph, user).filter((other) => sketch.passes(other) && fits(other))];
}

/** Those whom most of the drawn neighbours reach. */
function addSecondHop(sketch: Sketch, user: number, first: number[], most: number, ring: number): void {
  const { network, scene } = sketch;
  const [counts, parents, near] = [new Map<number, number>(), new Map<number, number>(), rowOf(network.graph, user)];
  // The least connected parent is kept, which spreads the second hop around the ring.
  for (const parent of first.toSorted((a, b) => network.degree(b) - network.degree(a))) {
    for (const other of neighboursOf(sketch, parent)) {
      if (other === user || hasSorted(near, other)) continue;
      counts.set(other, (counts.get(other) ?? 0) + 1);
      parents.set(other, parent);
    }
  }
  const shown = [...counts].sort(([, a], [, b]) => b - a).slice(0, most);
  for (const [other, paths] of shown) {
    sketch.addUser(other).facts['paths from the drawn neighbours'] = paths;
    sketch.addLink(parents.get(other)!, other, { emphasis: 'faint' });
    sketch.rings.set(userKey(other), ringFor(shown.length, ring));
  }
  scene.notes.push(
    `At two hops, ${formatCount(shown.length)} of the ${counted(counts.size, 'user')} whom they reach, each by one of their links.`,
  );
  scene.canExpand ||= shown.length < counts.size;
}

function addSharedItems(sketch: Sketch, user: number, friends: number[], ring: number): void {
  const { network, query, scene } = sketch;
  const holders = (item: number): number[] =>
    friends.filter((friend) => hasSorted(rowOf(network.history, friend), item));
  const shared = Array.from(rowOf(network.history, user), (item) => ({ item, holders: holders(item) })).filter(
    (each) => each.holders.length > 0,
  );
  const shown = shared.sort((a, b) => b.holders.length - a.holders.length).slice(0, USUAL.items * (query.amount ?? 1));
  for (const { item, holders: all } of shown) {
    sketch.rings.set(sketch.addItem(item, all.slice(0, 4)), ring);
    scene.nodes.at(-1)!.facts['drawn neighbours who share it'] = all.length;
  }
  scene.notes.push(
    `${formatCount(shown.length)} of the ${counted(shared.length, 'item')} that the user shares with them, each tied to up to four.`,
  );
  scene.canExpand ||= shown.length < shared.length;
}

/** What a run knows of the user's friends. */
export interface RunView {
  attention?: Map<number, number>;
  /** By the training rows: a held-out one is no reason for a score. */
  hasExplainedItem?: (friend: number) => boolean;
}

export function ego(
  network: Network,
  query: GraphQuery,
  id: string,
  overlay?: Overlay,
  { attention, hasExplainedItem = () => false }: RunView = {},
): Scene {
  const { data } = network;
  const user = indexOfId(data, 'user', id);
  const sketch = new Sketch(network, query, `User ${id}`, overlay);
  const { scene } = sketch;
  const { amount = 1, lit } = query;
  const litUsers = new Set(lit?.users.map((each) => indexOfId(data, 'user', each)));
  const mostOf = (usual: number): number => Math.min(usual * amount, MOST_DRAWN / 2);

  const all = neighboursOf(sketch, user).sort((a, b) => network.activity(b) - network.activity(a));
  const shared = new Map(
    all
      .slice(0, MOST_COMPARED)
      .map((other) => [other, sharedCount(rowOf(network.history, user), rowOf(network.history, other))]),
  );
  const merits = [
    (other: number) => Number(litUsers.has(other)),
    (other: number) => attention?.get(other) ?? 0,
    (other: number) => shared.get(other) ?? 0,
  ];
  const first = all
    .sort((a, b) => merits.map((merit) => merit(b) - merit(a)).find(Boolean) ?? 0)
    .slice(0, lit ? 16 : mostOf(USUAL.neighbours));
  const [ring, strongest] = [ringFor(first.length, 40), Math.max(...(attention?.values() ?? []))];

  sketch.addUser(user, 'focus');
  sketch.rings.set(userKey(user), 0);
  for (const other of first) {
    const node = sketch.addUser(other, litUsers.has(other) ? 'lit' : lit && 'faint');
    node.facts['items shared with the user'] =
      shared.get(other) ?? sharedCount(rowOf(network.history, user), rowOf(network.history, other));
    const weight = attention?.get(other);
    if (weight !== undefined) node.facts.attention = +weight.toFixed(3);
    sketch.addLink(user, other, {
      width: weight ? +(1 + (6 * weight) / strongest).toFixed(1) : 1,
      emphasis: litUsers.has(other) ? 'lit' : undefined,
      facts: weight ? { attention: weight } : {},
    });
    sketch.rings.set(node.key, ring);
  }
  const total = network.degree(user);
  const order = attention?.size ? 'attention, then shared items' : 'shared items';
  scene.notes.push(
    first.length < total
      ? `${formatCount(first.length)} of ${counted(total, 'neighbour')}${first.length < all.length ? `, by ${order}` : ' pass the filters'}.`
      : total > 0
        ? `All ${counted(total, 'neighbour')}.`
        : 'This user has no links.',
  );
  scene.canExpand = first.length < Math.min(all.length, MOST_DRAWN / 2);
  if (attention?.size) scene.notes.push(`Width shows attention${lit ? '' : ", as the mean over the user's top 10"}.`);
  if (!lit) sketch.addBackbone(first, 1, { emphasis: 'faint' });

  let outer = ring;
  if (query.sharedItems && first.length > 0) addSharedItems(sketch, user, first, (outer += 0.7 * RING_GAP));
  if (query.hops === 2 && first.length > 0) addSecondHop(sketch, user, first, mostOf(USUAL.further), outer);
  for (const each of lit ? [lit.item, ...lit.items] : []) {
    const item = indexOfId(data, 'item', each);
    const raters = each === lit!.item ? first.filter(hasExplainedItem) : [user];
    sketch.rings.set(
      sketch.addItem(item, raters, each === lit!.item ? 'focus' : 'lit'),
      each === lit!.item ? ring + 0.7 * RING_GAP : ring,
    );
  }
  return sketch.finish();
}

export function aroundItem(network: Network, query: GraphQuery, id: string, overlay?: Overlay): Scene {
  const { data } = network;
  const item = indexOfId(data, 'item', id);
  const sketch = new Sketch(network, query, clipped(data.titles[item] || `Item ${id}`, 60), overlay);
  const raters = rowOf(network.raters, item);
  const ranked = Array.from(
    raters.filter((user) => sketch.passes(user)),
    (user) => ({ user, among: sharedCount(rowOf(network.graph, user), raters) }),
  );
  const shown = ranked
    .sort((a, b) => b.among - a.among)
    .slice(0, Math.min(USUAL.raters * (query.amount ?? 1), MOST_DRAWN))
    .map(({ user }) => user);
  for (const user of shown) sketch.addUser(user);
  sketch.scene.notes.push(
    shown.length < raters.length
      ? `${formatCount(shown.length)} of its ${counted(raters.length, 'rater')}: those with most links to the others.`
      : `All its ${counted(raters.length, 'rater')}.`,
  );
  sketch.scene.canExpand = shown.length < Math.min(ranked.length, MOST_DRAWN);
  sketch.addBackbone(shown, 2);
  return sketch.finish();
}
