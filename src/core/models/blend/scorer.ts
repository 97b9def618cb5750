import { joined } from '../../arrays';
import type { Task } from '../../data/protocol';
import { rowOf } from '../../graph/sparse';
import type { Scorer } from '../contract';
import { SIGNALS } from '../probe';
import type { Combiner } from './combiner';
import type { Features, Question } from './features';
import { readerOf } from './reader';

export function blendScorer(signals: Features, combiner: Combiner, task: Task): Scorer {
  const reader = readerOf(signals);
  const answer = async (questions: Question[]): Promise<Float32Array> => {
    const scores = await reader.read(questions, (features) => combiner.score(features));
    if (task === 'ranking') return scores;
    let pair = 0;
    for (const question of questions)
      for (const base of signals.baseOf(question)) scores[pair] = base + signals.unit * scores[pair++];
    return scores;
  };
  return {
    dispose: reader.dispose,
    score: (users, candidates) => answer(Array.from(users, (user, i) => ({ user, items: rowOf(candidates, i) }))),
    probe: {
      sources: SIGNALS.filter((name) => signals.columns.includes(name)),
      reads(user, omission) {
        const { trusted, followers, items } = signals.person(user, omission);
        return Promise.resolve({ friends: [...new Set(joined(trusted, followers))], items: [...items] });
      },
      async score(user, omissions, items) {
        const scores = await answer(omissions.map((omission) => ({ user, items, omission })));
        return omissions.map((_, i) => scores.subarray(i * items.length, (i + 1) * items.length));
      },
    },
  };
}
