import { join } from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { protocolKey, protocolOf } from '../data/protocol';
import { MODELS } from '../models/registry';
import { datasetOf, folderWith, randomFiles } from '../testing/fixtures';
import { finishedStudy } from '../testing/studies';
import { compareAll } from './comparison';
import { describeNetwork } from './describe';
import { planStudy } from './plan';
import { layered, PRESETS } from './presets';
import { commandOf, requestOf, withoutDefaults } from './recipe';
import { readStudyFile, studyFileOf } from './study-file';
import { epochsLeft, studySecondsLeft } from './progress';

describe('a plan', () => {
  let usual;
  beforeEach(async () => void (usual = await datasetOf(randomFiles({ items: 400 }))));
  const plan = (request, dataset = usual) => planStudy(dataset, { models: ['up'], ...request });

  test('has a run for each model and seed, with each setting where it applies', () => {
    const settings = ['upsi.dim=16', 'DIM = 8', 'activeonly=true', 'lr=1e-2'];
    const { runs, name, notes } = plan({ models: ['UP', 'upsi', 'up'], seeds: 2, settings });
    expect([name, notes]).toEqual(['UP and UPSI', []]);
    expect(runs.slice(1).map(({ model, seed, settings: s }) => [model, seed, s.dim, s.lr, s.activeOnly])).toEqual([
      ['up', 0, 8, 0.01, undefined],
      ['up', 1, 8, 0.01, undefined],
      ['upsi', 0, 16, 0.01, true],
      ['upsi', 1, 16, 0.01, true],
    ]);
  });

  test("has a run for each fold, the task's defaults and reference, and a lone model's changes in its name", () => {
    const { runs, name } = plan({ task: 'rating', split: 'kfold:2', models: ['hgath'], settings: ['encoder=GCN'] });
    expect(runs.map(({ model, fold }) => [model, fold])).toEqual([
      ['bias', 0],
      ['bias', 1],
      ['hgath', 0],
      ['hgath', 1],
    ]);
    expect(runs[2].settings).not.toHaveProperty('negatives');
    expect(runs[2].settings.lr).not.toBe(plan({ models: ['hgath'] }).runs[1].settings.lr);
    expect(name).toBe('HGATH, encoder=gcn');
  });

  test('trains every combination of a sweep, and controls only for models that read links', () => {
    const { runs } = plan({
      models: ['up', 'upsi'],
      sweeps: ['dim=8,16', 'upsi.window=5 10'],
      settings: ['up.dim=4'],
      network: true,
    });
    const own = (name) => runs.filter(({ model }) => model === name);
    expect(own('up').map(({ settings, links }) => [settings.dim, links])).toEqual([[4, 'real']]);
    expect(own('upsi').map(({ settings: { dim, window }, links }) => `${dim} ${window} ${links}`)).toEqual(
      ['8 5', '8 10', '16 5', '16 10'].flatMap((cell) =>
        ['real', 'removed', 'shuffled'].map((links) => `${cell} ${links}`),
      ),
    );
  });

  test('gives each model the same number of valid trials, the first with its defaults', () => {
    const models = MODELS.filter(({ tasks, name }) => tasks.ranking && name !== 'popularity');
    const { runs } = plan({ models: models.map(({ name }) => name), search: 6, settings: ['lr=0.02'] });
    for (const { name, settings: schema } of models) {
      const trials = runs
        .filter(({ model, role }) => model === name && role === 'trial')
        .map(({ settings }) => settings);
      expect(trials, name).toHaveLength(6);
      expect(trials[0]).toEqual(plan({ models: [name], settings: ['lr=0.02'] }).runs[1].settings);
      expect(new Set(trials.map((settings) => JSON.stringify(settings))).size, name).toBeGreaterThan(4);
      expect(trials.every((settings) => schema.safeParse(settings).success && (settings.lr ?? 0.02) === 0.02)).toBe(
        true,
      );
    }
  });

  test.each([
    ...PRESETS.map(({ request }) => request),
    { models: ['upsi', 'ease'], search: 3, seeds: 2, network: true, minRating: 2, splitSeed: 4, name: 'a: "b"\n#c' },
    { models: ['popularity', 'ups-a'], split: 'kfold:2', sweeps: ['activeOnly=true,false', 'l2=1e-7,0'] },
  ])('comes back from its study file: $preset $models', (request) => {
    const planned = plan(request);
    const folder = folderWith({ 'study.yaml': studyFileOf(usual.id, requestOf(planned)) });
    const file = readStudyFile(join(folder, 'study.yaml'));
    expect([file.dataset, plan(layered(file.request))]).toEqual([usual.id, planned]);
    expect(plan(withoutDefaults(requestOf(planned)))).toEqual(planned);
  });

  test('takes options over a file, and a file over its preset', () => {
    const file = {
      preset: 'upsi-window',
      models: ['up', 'upsi'],
      seeds: 3,
      settings: ['upsi.dim=8', 'up.lr=0.1', 'epochs=2'],
    };
    expect(layered(file)).toMatchObject({ seeds: 3, split: 'random:80/10/10', sweeps: ['upsi.window=5,10,15,20,25'] });
    const options = { models: ['upsi'], seeds: undefined, settings: ['DIM=64', 'window=7'] };
    expect(layered(file, options)).toMatchObject({
      seeds: 3,
      sweeps: [],
      settings: ['epochs=2', 'DIM=64', 'window=7'],
    });
    expect(layered({ ...file, sweeps: [] }).sweeps).toEqual([]);
  });

  test.each([
    ['modles: [up]', /Unrecognized key: "modles"/],
    ['seeds: many', /seeds: /],
    ['models: [up', /not a study file/],
  ])('refuses the study file %j', (text, message) => {
    expect(() => readStudyFile(join(folderWith({ 'a.yaml': text }), 'a.yaml'))).toThrow(message);
  });

  test('refuses to predict ratings that are not there', async () => {
    const [unrated, network] = [
      await datasetOf({ 'ratings.csv': 'user,item\na,b\n' }),
      await datasetOf({ 'trust.csv': '1,2\n' }),
    ];
    expect(() => plan({ task: 'rating' }, unrated)).toThrow(/needs ratings/);
    expect(() => plan({}, network)).toThrow(/network without interactions/);
  });

  test('says where full ranking is of a sample of users, which the recipe repeats', () => {
    const sampled = plan({ fullUsers: 50 });
    expect([plan({}).notes, sampled.notes]).toEqual([[], [expect.stringMatching(/sample of at most 50 test users/)]]);
    expect(commandOf(requestOf(sampled))).toContain('--full-users 50');
    expect(protocolKey(sampled.protocol)).not.toBe(protocolKey(plan({}).protocol));
    expect(protocolOf({ users: 30_000 }, {}).fullUsers).toBe(25_000);
  });

  test('accepts the shared settings for a model that trains nothing', () => {
    expect(plan({ models: ['popularity'], settings: ['epochs=3'] }).runs[0].settings).toEqual({});
  });

  test.each([
    [{ models: ['upsy'] }, /Unknown model "upsy"\. Choose from up,/],
    [{ models: [] }, /at least one model/],
    [{ settings: ['friends=3'] }, /Unknown setting "friends" for up\. Choose from dim/],
    [{ settings: ['constructor=3'] }, /Unknown setting/],
    [{ settings: ['dim=2.5'] }, /dim must be a whole number from 4 to 512, not "2.5"/],
    [{ settings: ['dim='] }, /as KEY=VALUE/],
    [{ settings: ['upsi.dim=8'] }, /upsi, which is not among the models/],
    [{ seeds: 101 }, /from 1 to 100 seeds/],
    [{ backend: 'abacus' }, /no backend "abacus"/],
    [{ task: 'guessing' }, /Unknown task "guessing"/],
    [{ task: 'rating', models: ['ease', 'mf'] }, /rating task cannot be done by ease/],
    [{ models: ['hgath'], settings: ['encoder=cnn'] }, /encoder must be hgat, hgcn, gat, gcn or none/],
    [{ sweeps: ['lr=0,01'] }, /with decimal points/],
    [{ sweeps: ['dim=8,x'] }, /dim must be a whole number/],
    [{ sweeps: ['dim=8,16'], search: 2 }, /either sweeps or searches/],
    [{ split: 'kfold:3', search: 2 }, /search cannot use kfold/],
    [{ network: true }, /None of these models reads the links/],
    [{ search: 1e12 }, /at most 5,000 runs/],
    [{ seeds: 100, sweeps: ['dim=8,9,10,11,12,13,14,15', 'epochs=1,2,3,4,5,6,7'] }, /5,600 runs/],
    [{ core: 500 }, /\(500-core\) leave no interaction/],
  ])('refuses %j', (request, message) => {
    expect(() => plan(request)).toThrow(message);
  });

  test('notes what would mislead a reader', async () => {
    const { notes } = plan(
      { models: ['up', 'upsi'] },
      await datasetOf({ 'ratings.csv': randomFiles({ items: 50 })['ratings.csv'] }),
    );
    expect(notes).toEqual([
      expect.stringMatching(/No rater has a link.* UPSI /),
      expect.stringMatching(/fewer than 99/),
    ]);
  });
});

describe('a comparison', () => {
  test('averages over seeds', () => {
    const { rows } = finishedStudy({ 'up 0': [0, 50], 'up 1': [0, 0, 0, 50] }).comparison;
    expect(rows).toHaveLength(1);
    expect(rows[0].metrics['hr@10/sampled99']).toMatchObject({
      mean: 0.625,
      deviation: expect.closeTo(0.25 / Math.SQRT2, 12),
    });
  });

  test('sets each model against the nearest simpler one that is there', () => {
    const { gains } = finishedStudy({ popularity: [50], ups: [0, 50], 'ups-a': [50, 0] }).comparison;
    expect(
      gains.map(({ base, model, components, gain, verdict }) => [base.name, model.name, components, gain, verdict]),
    ).toEqual([
      ['popularity', 'ups', ['Recent items', 'User vector'], 0.5, 'better'],
      ['ups', 'ups-a', ['Mean of friends'], 0, 'within noise'],
    ]);
  });

  test('takes a lower error for better, and labels adapted and reconstructed models', () => {
    const { rows, gains } = finishedStudy({ bias: [3, 4], scan: [1], mf: [5] }, { task: 'rating' }).comparison;
    expect(rows.map(({ model }) => model.remarks)).toEqual([[], ['reconstructed', 'adapted'], []]);
    expect(gains).toMatchObject([{ gain: 1 - Math.sqrt(12.5), verdict: 'better' }, { verdict: 'worse' }]);
    // The squared errors differ by 8 or 15, so by 3.5 from their mean. Student's t has 199 degrees of freedom.
    expect(gains[0].margin).toBeCloseTo((1.97195654425 * 3.5) / Math.sqrt(199) / (1 + Math.sqrt(12.5)), 10);
  });

  test('shows a model only once all its folds are done', () => {
    const { rows, gains } = finishedStudy(
      { 'popularity 0 0': [0], 'popularity 0 1': [50], 'up 0 0': [0] },
      { split: 'kfold:2' },
    ).comparison;
    expect([rows.map(({ metrics }) => metrics['hr@10/full']?.mean), gains]).toEqual([[0.5, undefined], []]);
  });

  test('sets each variant against the simpler model with the same settings, or all against a chosen one', () => {
    const patterns = { 'up,dim=8': [50], 'up,dim=16': [0, 50], 'ups,dim=8': [0], 'ups,dim=16': [0] };
    const steps = (against) =>
      finishedStudy(patterns, { against }).comparison.gains.map(({ base, model, gain }) => [
        base.key,
        model.label,
        gain,
      ]);
    expect(steps()).toEqual([
      ['up,dim=8', 'UPS, dim=8', 1],
      ['up,dim=16', 'UPS, dim=16', 0.5],
    ]);
    expect(steps('UP,dim=16').map(([, , gain]) => gain)).toEqual([-0.5, 0.5, 0.5]);
    expect(() => steps('up')).toThrow(/Use "up,dim=8"/);
  });

  test('calls noise what is only significant before the correction', () => {
    // 5 of the 200 users gain, which gives p = 0.025.
    const few = [0, ...Array(39).fill(50)];
    const verdicts = (more) => finishedStudy({ popularity: [50], mf: few, ...more }).comparison.gains[0].verdict;
    expect([verdicts({}), verdicts({ bpr: [50], ncf: [50] })]).toEqual(['better', 'within noise']);
  });

  test.each([
    [[50], [50], /network helps UPSI/],
    [[50], [0, 50], /who is linked to whom is not shown to matter/],
    [[50, 0], [50], /No help from the network/],
    [[0], [50], /network hurts UPSI/],
  ])('says whether the network helps: %j %j', (removed, shuffled, words) => {
    const { comparison } = finishedStudy({
      upsi: [0, 50],
      'upsi,links=removed': removed,
      'upsi,links=shuffled': shuffled,
    });
    expect(describeNetwork(comparison)).toEqual([expect.stringMatching(words)]);
  });

  test('across studies ranks only runs of one protocol together, and counts a repeated run once', () => {
    const made = [
      finishedStudy({ popularity: [50], 'up,dim=8': [0] }),
      finishedStudy({ popularity: [50], 'up,dim=16': [0, 50] }),
      finishedStudy({ mf: [0] }, { split: 'leave-one-out' }),
    ];
    const results = Object.assign({}, ...made.map((each) => each.results));
    const groups = compareAll(
      made.map(({ study }) => study),
      {},
      (run) => results[run],
    );
    expect(groups.map(({ comparison }) => comparison.rows.map(({ model, runs }) => [model.key, runs.length]))).toEqual([
      [
        ['popularity', 1],
        ['up,dim=8', 1],
        ['up,dim=16', 1],
      ],
      [['mf', 1]],
    ]);
  });

  test('calls a gain noise when the seeds disagree about it', () => {
    const { gains } = finishedStudy({ up: [0, 50, 50, 50], 'ups 0': [0], 'ups 1': [50] }).comparison;
    expect(gains).toMatchObject([{ gain: 0.25, verdict: 'within noise' }]);
  });
});

test('time left follows patience, the epoch limit and the queue', () => {
  const trainer = { epochs: 10, patience: 4 };
  expect([epochsLeft(trainer, 1, 1), epochsLeft(trainer, 9, 9), epochsLeft(trainer, 6, 2)]).toEqual([8, 1, 0]);
  const runs = [
    { id: '1', status: 'done', epochs: [], seconds: { total: 0.1 } },
    { id: '2', status: 'running', epochs: [{}], seconds: null },
    { id: '3', status: 'queued', epochs: [], seconds: null },
  ];
  expect(studySecondsLeft(runs, { 2: { secondsSpent: 4, secondsLeft: 6 } }, 1)).toBe(6 + 10);
  expect(studySecondsLeft(runs, { 2: { secondsSpent: 4, secondsLeft: null } }, 1)).toBeNull();
});
