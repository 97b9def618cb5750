import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '../testing/fixtures';
import { finishedStudy } from '../testing/studies';
import { figureSvg, writeFigure } from './export';

const PATTERNS = { popularity: [0, 50, 50, 50], 'up 0': [0, 50], 'up 1': [0, 0, 0, 50] };
const textsOf = (svg) => [...svg.matchAll(/>([^<]+)<\/text>/g)].map(([, text]) => text);

test.each([
  [
    'metrics',
    ['Popularity', 'UP', '0.2500', '0.6250', '0.0', 'data · random:80/10/10 · 2 seeds · whiskers: standard deviation'],
  ],
  ['gains', ['Recent items', 'Popularity → UP', '+0.3750']],
  ['at-k', ['Popularity', 'UP', 'K', '5', '25']],
  ['curves', ['UP', 'Epoch', 'Validation NDCG@10']],
  ['loss', ['UP', 'Training loss']],
])('the figure %s has its labels and values as text', (name, texts) => {
  const svg = figureSvg(name, finishedStudy(PATTERNS));
  expect(textsOf(svg)).toEqual(expect.arrayContaining(texts));
  expect(svg).not.toContain('NaN');
});

test.each(['metrics', 'gains', 'curves', 'loss'])(
  'the figure %s says which models are adapted or reconstructed',
  (name) => {
    const svg = figureSvg(name, finishedStudy({ bias: [2], scan: [1], mf: [1, 2] }, { task: 'rating' }));
    expect(svg).toContain('SCAN (reconstructed, adapted)');
    expect(svg).not.toContain('NaN');
  },
);

test("a dataset's name stays text", () => {
  const svg = figureSvg('metrics', finishedStudy(PATTERNS, { name: '<script>&\u0007{a|b}' }));
  expect(svg).toContain('&lt;script&gt;&amp; {a|b}');
});

test('a PNG has 300 pixels to the inch', async () => {
  const path = join(folderWith(), 'new', 'chart.PNG');
  await writeFigure('metrics', finishedStudy(PATTERNS), path);
  const png = readFileSync(path);
  expect([png.toString('latin1', 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual(['PNG', 1800, 1200]);
});

test('nothing is written for an unknown format or an empty figure', async () => {
  const [folder, alone] = [folderWith(), finishedStudy({ popularity: [0] })];
  await expect(writeFigure('metrics', alone, join(folder, 'a.gif'))).rejects.toThrow(/must end in \.svg or \.png/);
  await expect(writeFigure('gains', alone, join(folder, 'a.svg'))).rejects.toThrow(/needs finished runs of two models/);
  expect(readdirSync(folder)).toEqual([]);
});
