// Drives the built command line, with real worker processes.
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { version } from '../../package.json';
import { Workspace } from '../core/store/workspace';
import { folderWith, releasedWorkspace } from '../core/testing/fixtures';
import { IS_QUICK } from '../core/testing/quick';
import { session } from './testing/session';

const numbersOf = ({ runs }) => runs.map(({ metrics, epochs }) => [metrics, epochs.map(({ loss }) => loss)]);

test('inspect, run, list, compare and export', () => {
  const { data, workspace, kith, json } = session();
  const summary = json('inspect', join(data, 'ratings.csv'), join(data, 'trust.csv'));
  expect(summary).toMatchObject({ users: 120, ratingMin: 1, ratingMax: 5, hasTime: true, warnings: expect.any(Array) });
  expect(summary.interactions + summary.duplicates).toBe(1200);
  expect(existsSync(workspace)).toBe(false);

  const { study, runs, reference } = json('run', data, '--models', 'up,upsi', '--set', 'epochs=2', '--set', 'dim=8');
  const positive = expect.toSatisfy((seconds) => seconds > 0);
  const seconds = { prepare: positive, epoch: positive, evaluate: positive, total: positive };
  const common = {
    seed: 0,
    backend: 'simd',
    status: 'done',
    version,
    seconds,
    settings: { epochs: 2, dim: 8, lr: 0.003 },
  };
  expect(runs).toMatchObject([
    { model: 'up', ...common },
    { model: 'upsi', ...common },
  ]);
  expect(reference).toMatchObject([{ model: 'popularity', status: 'done' }]);
  expect(readFileSync(join(workspace, 'studies', study, `run-${runs[1].id}.safetensors`), 'latin1')).toContain(
    '"users"',
  );

  expect(json('list').studies).toMatchObject([{ id: study, status: 'done', runs: 3 }]);
  const compared = json('compare', study, '--metric', 'ndcg@5/full');
  expect(compared.dataset).toBe(json('inspect', data).id);
  expect(compared.gains[1].gain).toBeCloseTo(runs[1].metrics['ndcg@5/full'] - runs[0].metrics['ndcg@5/full'], 12);
  const score = runs[1].metrics['hr@10/sampled99'].toFixed(4);
  expect(kith('compare', study).stdout).toMatch(new RegExp(`^upsi +${runs[1].id} +${score}`, 'm'));

  const out = folderWith();
  json('export', study, '--figure', 'metrics', '--out', join(out, 'a.svg'));
  json('export', study, '--figure', 'curves', '--out', join(out, 'a.png'));
  json('export', study, '--split', '--out', out);
  expect(readFileSync(join(out, 'a.svg'), 'utf8')).toContain(score);
  expect(readdirSync(out).sort()).toEqual([
    'a.png',
    'a.svg',
    'items.tsv',
    'social.tsv',
    'test.tsv',
    'train.tsv',
    'valid.tsv',
  ]);
});

test("a rating study in folds, with filters, labels and HGATH's hyperedges", () => {
  const { data, workspace, kith, json } = session();
  const options = [
    '--task',
    'rating',
    '--split',
    'kfold:2',
    '--core',
    '2',
    '--min-rating',
    '2',
    '--linked-only',
    '--set',
    'epochs=1',
  ];
  const { study, runs, reference } = json('run', data, '--models', 'hgath,scan', ...options);
  expect(
    [...reference, ...runs].map(({ model, fold, remarks, metrics }) => [
      model,
      fold,
      remarks.join(),
      Object.keys(metrics).join(),
    ]),
  ).toEqual(
    [
      ['bias', ''],
      ['hgath', ''],
      ['scan', 'reconstructed,adapted'],
    ].flatMap(([model, remarks]) => [0, 1].map((fold) => [model, fold, remarks, 'rmse,mae'])),
  );
  expect(kith('compare', study, '--metric', 'mae').stdout).toMatch(
    /ratings ≥ 2 · linked users · 2-core · kfold:2[^]*^scan .*reconstructed, adapted/m,
  );

  const store = new Workspace(workspace);
  const { hyperedges } = store.runs.read(runs[0].id, 'structures');
  store.close();
  expect(Object.keys(hyperedges).sort()).toEqual(['joint', 'purchase', 'social']);
  expect(hyperedges.joint.columns[hyperedges.joint.offsets[7]]).toBe(7);
});

test("a doubt names its option; a given split, the profile and a dataset's chart; renaming and deleting", () => {
  const { kith, json } = session();
  const rows = (from, to) =>
    Array.from({ length: to - from }, (_, i) => `${i % 9} ${from + i} ${1 + (i % 5)} ${2 + (i % 3)}\n`).join('');
  const data = folderWith({ 'train.txt': rows(0, 60), 'test.txt': rows(60, 70) });
  const option = /Settle it with --map (\S+)/.exec(kith('inspect', data).stderr)[1];
  const chart = join(folderWith(), 'ratings.csv');
  const { funnel, profile } = json(
    'inspect',
    data,
    '--map',
    option,
    '--split',
    'given',
    '--figure',
    'ratings',
    '--out',
    chart,
  );
  expect([funnel.parts.map(({ interactions }) => interactions), profile.ratings.length]).toEqual([[54, 6, 10], 5]);
  expect(readFileSync(chart, 'utf8')).toContain('Interactions,5,14,');

  json('run', data, '--map', option, '--split', 'given', '--models', 'popularity');
  json('datasets', 'rename', 'my data', 'Films');
  expect(json('datasets').datasets).toMatchObject([
    { name: 'Films', studies: ['1'], files: [{ holds: 'test' }, { columns: ['user', 'item', 'rating', 'unused'] }] },
  ]);
  expect(kith('datasets', 'delete', 'Films').stderr).toContain('would delete "Films" with study 1 (Popularity, 1 run)');
  json('datasets', 'delete', 'Films', '--yes');
  expect([json('datasets').datasets, json('list').studies]).toEqual([[], []]);
});

test('the runs that Kith 0.2.0 trained score as they did then', () => {
  const { json } = session(releasedWorkspace(2));
  const best = ['2', '3', '4'].map((run) => json('recommend', run, '--user', 'u3', '--top', '1').items[0]);
  expect(best).toMatchObject(
    [
      ['m0', 1.48979],
      ['m0', 2.97049],
      ['m27', 0.05626],
    ].map(([item, score]) => ({ item, score: expect.closeTo(score, 4) })),
  );
});

test('a run of a released workspace recommends and explains by its own ids, and the graph is drawn', () => {
  const [workspace, out] = [releasedWorkspace(1), folderWith()];
  const { data, kith, json } = session(workspace);
  for (const run of ['2', '3']) {
    const { items, friends, heldOut } = json(
      'recommend',
      run,
      '--user',
      'u3',
      '--top',
      '2',
      '--explain',
      '--out',
      join(out, 'why.svg'),
    );
    expect(items).toMatchObject(
      Array(2).fill({ item: expect.stringMatching(/^m\d+$/), explanation: { sentence: expect.any(String) } }),
    );
    expect([items[0].explanation.friends[0].friend, heldOut]).toEqual([
      expect.stringMatching(/^u\d+$/),
      expect.any(Array),
    ]);
    const whatIf = json(
      'recommend',
      run,
      '--user',
      'u3',
      '--without-friend',
      friends[0].friend,
      '--why-not',
      items[0].item,
    ).whyNot;
    expect(whatIf.score).toBeCloseTo(
      items[0].score - items[0].explanation.friends.find(({ friend }) => friend === friends[0].friend).effect,
      4,
    );
  }
  json('export', '1', '--recommendations', '--top', '2', '--out', join(out, 'top.csv'));
  expect(readFileSync(join(out, 'top.csv'), 'utf8')).toMatch(
    /^run,model,user,rank,item,title,score,in_test\n(2,upsi,.*\n){60}(3,hgath,.*\n){60}$/,
  );
  rmSync(join(workspace, 'studies'), { recursive: true });
  expect(kith('recommend', '2', '--user', 'u3').stderr).toContain('weights of run 2 are missing');

  json('graph', data, '--user', '3', '--hyperedges', '--out', join(out, 'h.svg'));
  expect(readdirSync(out).sort()).toEqual(['h.svg', 'top.csv', 'why.svg']);
});

test('bad input gets one message and makes no workspace', () => {
  const { data, workspace, kith } = session();
  const broken = folderWith({ 'ratings.csv': 'user,item,rating\n1,2,3\n1,3,high\n' });
  for (const [args, message] of [
    [['run', join(data, 'gone'), '--models', 'up'], /gone does not exist/],
    [['run', broken, '--models', 'up'], /ratings\.csv, line 3/],
    [['run', data, '--models', 'up,nope'], /Unknown model "nope"/],
    [['run', data, '--models', 'up', '--set', 'nope=1'], /Unknown setting "nope"/],
    [['run', data, '--models', 'up', '--split', 'random:100/0/0'], /validation set empty/],
    [['run', data, '--models', 'up', '--threads', '0'], /whole number, 1 or more/],
    [['compare', '4'], /no study "4"/],
  ]) {
    const { status, stdout, stderr } = kith(...args);
    expect([status, stdout, stderr.trim().split('\n')]).toEqual([1, '', [expect.stringMatching(message)]]);
  }
  expect(existsSync(workspace)).toBe(false);
});

test.skipIf(IS_QUICK || process.platform === 'win32')(
  'Ctrl+C cancels a study, which resumes to the same numbers',
  async () => {
    const { data, json, start } = session();
    const recipe = [
      'run',
      data,
      '--models',
      'upsi',
      '--set',
      'epochs=40',
      '--set',
      'patience=40',
      '--set',
      'batch=128',
    ];
    const child = start(...recipe);
    await once(child.stderr, 'data');
    await expect
      .poll(() => json('list').studies.length > 0 && json('compare', '1').runs[1].epochs.length > 0, {
        timeout: 30_000,
      })
      .toBe(true);
    child.kill('SIGINT');
    // The workers share its standard error, so this waits for them too.
    await once(child.stderr.resume(), 'end');

    expect(json('list').studies).toMatchObject([{ status: 'cancelled', done: 1 }]);
    expect(numbersOf(json('resume', '1'))).toEqual(numbersOf(session(undefined, { threads: 2 }).json(...recipe)));
  },
);

test('every command has help', () => {
  const { kith } = session();
  for (const command of ['inspect', 'models', 'run', 'resume', 'list', 'edit', 'delete', 'compare', 'export']) {
    expect(kith(command, '--help').stdout).toMatch(new RegExp(`^Usage: kith ${command}[^]*--workspace[^]*--json`));
  }
});
