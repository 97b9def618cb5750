import { formatEffect } from '../explain/sentence';
import { labelOf, PART_LABELS, type Explanation, type PartName } from '../explain/types';
import { clipped } from '../text';
import { NEUTRAL, PALETTE, type Figure } from './plot';

export const PART_COLOURS: Record<PartName, string> = {
  items: PALETTE[0],
  own: PALETTE[4],
  friends: PALETTE[1],
  hyperedges: PALETTE[3],
  habits: PALETTE[5],
  recency: PALETTE[2],
  coRating: PALETTE[0],
  content: PALETTE[3],
  friendChoices: PALETTE[1],
  secondHop: PALETTE[7],
  embedding: PALETTE[4],
  item: NEUTRAL,
  baseline: '#d0d4da',
};

const MOST_EACH = 3;
const LONGEST_NAME = 20;

export const EXPLANATION_FIGURE: Figure<{ explanation: Explanation; source: string }> = {
  title: 'Explanation',
  caption: 'The parts of the score, and what it loses without a friend or a past item.',
  needs: 'a model whose score reads friends or past items',
  build({ explanation, source }) {
    const { parts, friends, pastItems } = explanation;
    const largest = <Entry extends { effect: number }>(entries: Entry[]): Entry[] =>
      entries.toSorted((a, b) => Math.abs(b.effect) - Math.abs(a.effect)).slice(0, MOST_EACH);
    const bars = [
      ...Object.entries(parts ?? {}).map(([name, y]) => ({
        name: `Part: ${PART_LABELS[name as PartName]}`,
        y,
        colour: PART_COLOURS[name as PartName],
        isFaded: false,
      })),
      ...largest(friends).map(({ friend, effect }) => ({
        name: `Effect of friend ${clipped(friend, LONGEST_NAME)}`,
        y: effect,
        colour: PART_COLOURS.friends,
        isFaded: true,
      })),
      ...largest(pastItems).map((past) => ({
        name: `Effect of ${clipped(labelOf(past), LONGEST_NAME)}`,
        y: past.effect,
        colour: PART_COLOURS.items,
        isFaded: true,
      })),
    ];
    if (bars.length === 0) return null;
    return {
      kind: 'bars',
      x: { label: '', categories: bars.map(({ name }) => name) },
      y: { label: `Score of ${clipped(labelOf(explanation), LONGEST_NAME)} (${explanation.score.toFixed(3)})` },
      series: [
        {
          name: 'Score',
          colour: NEUTRAL,
          points: bars.map(({ y, colour, isFaded }, x) => ({ x, y, colour, isFaded, label: formatEffect(y) })),
        },
      ],
      // A narrow figure cuts this short, so the data and the protocol come first.
      source: `${source}. ${explanation.sentence}`,
    };
  },
};
