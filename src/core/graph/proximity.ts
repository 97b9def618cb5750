import { Distinct, floats, joined } from '../arrays';
import { entryRows, fromEntries, fromRows, rowCount, rowLength, sortedDistinct, type Sparse } from './sparse';

/** Each link in both directions. */
export function undirected(links: Sparse): Sparse {
  const [from, to] = [entryRows(links.offsets), links.columns];
  return sortedDistinct(fromEntries(joined(from, to), joined(to, from), rowCount(links)));
}

/** A walk stops where it would hand each neighbour less than this share of what a first step hands on. */
const NEGLIGIBLE = 1 / 500;

/**
 * P + P²/2 + P³/4 for the random walk P on a graph, without its diagonal. Each row keeps its `most` largest entries,
 * scaled to a maximum of 1. Dropping negligible walks keeps the work linear in the links, also beside a hub.
 */
export function proximity(graph: Sparse, most: number): Sparse {
  const nodes = rowCount(graph);
  const [arriving, total] = [new Float64Array(nodes), new Float64Array(nodes)];
  const [reached, everReached] = [new Distinct(nodes), new Distinct(nodes)];
  const weights: number[] = [];

  const matrix = fromRows(nodes, (origin) => {
    const least = NEGLIGIBLE / rowLength(graph, origin);
    let frontier: Int32Array = Int32Array.of(origin);
    let masses: Float32Array = Float32Array.of(1);
    for (const decay of [1, 1 / 2, 1 / 4]) {
      for (let i = 0; i < frontier.length; i++) {
        const share = masses[i] / rowLength(graph, frontier[i]);
        if (share < least) continue;
        for (let entry = graph.offsets[frontier[i]]; entry < graph.offsets[frontier[i] + 1]; entry++) {
          reached.placeOf(graph.columns[entry]);
          arriving[graph.columns[entry]] += share;
        }
      }
      const next = reached.drain();
      [frontier, masses] = [next, floats(next.length, (i) => arriving[next[i]])];
      for (const node of next) {
        everReached.placeOf(node);
        if (node !== origin) total[node] += decay * arriving[node];
        arriving[node] = 0;
      }
    }

    const touched = everReached.drain();
    const sorted = floats(touched.length, (i) => total[touched[i]]).sort();
    const threshold = sorted.at(-most) ?? 0;
    const kept = touched.filter((node) => total[node] > 0 && Math.fround(total[node]) >= threshold);
    const largest = kept.sort((a, b) => total[b] - total[a] || a - b).subarray(0, most);
    for (const node of largest) weights.push(total[node] / total[largest[0]]);
    for (const node of touched) total[node] = 0;
    return largest;
  });
  return { ...matrix, weights: Float32Array.from(weights) };
}
