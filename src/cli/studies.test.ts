// Sweeps, searches and exports through the built command line.
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '../core/testing/fixtures';
import { IS_QUICK } from '../core/testing/quick';
import { session } from './testing/session';

const QUICK = ['--set', 'epochs=3'];

test.skipIf(IS_QUICK)(
  'a search keeps its best trial on validation, tests no trial, and gives the numbers of a plain run',
  () => {
    const { data, kith, json } = session();
    const { runs, trials } = json('run', data, '--models', 'upsi,bpr', '--search', '3', ...QUICK);
    expect(trials.map(({ metrics }) => metrics)).toEqual(Array(6).fill({}));
    expect(kith('recommend', trials[0].id, '--user', '1').stderr).toMatch(/is a trial/);
    for (const run of runs) {
      const [best] = trials.filter(({ model }) => model === run.model).sort((a, b) => b.validation - a.validation);
      expect(run).toMatchObject({ settings: best.settings, epochs: best.epochs });
      const settings = Object.entries(run.settings).flatMap(([key, value]) => ['--set', `${key}=${value}`]);
      expect(session().json('run', data, '--models', run.model, ...settings).runs[0].metrics).toEqual(run.metrics);
    }
  },
);

test('a run is trained once, and its copy outlives the study that it came from', () => {
  const { data, workspace, kith, json } = session();
  const first = json('run', data, '--models', 'bpr', '--sweep', 'dim=8,16', ...QUICK);
  rmSync(join(workspace, 'studies', '1', `run-${first.runs[0].id}.safetensors`));
  const second = json('run', data, '--models', 'bpr', '--sweep', 'dim=8,16,24', ...QUICK);
  // Without its weights, a run is of no use as a copy.
  expect(second.runs.map(({ isReused }) => isReused)).toEqual([false, true, false]);
  expect(second.runs.slice(0, 2).map(({ metrics }) => metrics)).toEqual(first.runs.map(({ metrics }) => metrics));
  expect(json('run', data, '--models', 'bpr', '--set', 'dim=16', '--split-seed', '1', ...QUICK).runs[0].isReused).toBe(
    false,
  );
  expect(json('compare', '1', '2', '3').comparisons.map(({ models }) => models.length)).toEqual([4, 2]);

  expect(kith('delete', '1').stderr).toMatch(/would delete study 1/);
  json('delete', '1', '--yes');
  expect(existsSync(join(workspace, 'studies', '1'))).toBe(false);
  expect(json('compare', '2', '--reach').reach).toHaveLength(4);
  json('edit', '2', '--name', 'Sizes', '--note', 'For Table 2');
  expect(json('list', 'TABLE', 'bpr').studies).toMatchObject([{ id: '2', name: 'Sizes' }]);
});

test("a bundle's recipe gives its numbers again, and a bundle overwrites nothing", () => {
  const { data, kith, json } = session();
  const out = join(
    folderWith({ 'study.yaml': `data: ${data}\nmodels: [socialmf]\nnetwork: true\nsettings:\n  epochs: 3\n` }),
    'bundle',
  );
  const { runs } = json('run', '--study', join(out, '..', 'study.yaml'));
  expect(new Set(runs.map(({ epochs }) => epochs[2].loss)).size).toBe(3);
  json('export', '1', '--bundle', '--out', out);
  const read = (name) => readFileSync(join(out, name), 'utf8');
  expect(read('tables/results.md')).toContain(runs[1].metrics['hr@10/sampled99'].toFixed(4));
  expect(read('figures/by-friends.svg')).toContain('SocialMF, links shuffled');
  const cited = [...read('methods.tex').matchAll(/\\cite\{(\w+)\}/g)].map(([, key]) => key);
  expect([cited.length, cited]).toEqual([
    2,
    [...read('references.bib').matchAll(/^@\w+\{(\w+),/gm)].map(([, key]) => key),
  ]);
  expect(read('study.yaml')).not.toContain(data);
  const again = session().json('run', data, '--study', join(out, 'study.yaml'));
  expect(again.runs.map(({ metrics }) => metrics)).toEqual(runs.map(({ metrics }) => metrics));

  writeFileSync(join(out, 'methods.tex'), 'mine');
  expect([kith('export', '1', '--bundle', '--out', out).stderr, read('methods.tex')]).toEqual([
    expect.stringMatching(/not empty/),
    'mine',
  ]);
});
