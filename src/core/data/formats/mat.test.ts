import { deflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { csv, datasetOf } from '../../testing/fixtures';

const bytesOf = (array) => Buffer.from(array.buffer);
function element(type, data, { padded = true } = {}) {
  if (data.length <= 4) return Buffer.concat([bytesOf(Uint16Array.of(type, data.length)), data], 8);
  return Buffer.concat(
    [bytesOf(Uint32Array.of(type, data.length)), data],
    8 + (padded ? 8 * Math.ceil(data.length / 8) : data.length),
  );
}

/** Of class double, stored as `Type`. */
function matrix(name, rows, Type = Float64Array) {
  const values = Type.from(rows[0].flatMap((_, column) => rows.map((row) => row[column])));
  const type = { Uint16Array: 4, Int32Array: 5, Float64Array: 9 }[Type.name];
  const head = [
    element(6, bytesOf(Uint32Array.of(6, 0))),
    element(5, bytesOf(Int32Array.of(rows.length, rows[0].length))),
  ];
  return element(14, Buffer.concat([...head, element(1, Buffer.from(name)), element(type, bytesOf(values))]));
}

const compressed = (bytes) => element(15, deflateSync(bytes), { padded: false });
const file = (...elements) =>
  Buffer.concat([Buffer.from(`${'MATLAB 5.0 MAT-file'.padEnd(124)}\x00\x01IM`), ...elements]);

// User, item, category, rating, helpfulness and time.
const REVIEWS = Array.from({ length: 150 }, (_, i) => [i, i % 30, i % 30, 1 + (i % 4), i % 7, 1e9 + i]);
const LINKS = [
  [1, 2],
  [2, 1],
  [3, 900],
];

test('MAT files, plain or compressed, give the dataset of the same rows as text', () => {
  const { id, summary } = datasetOf({
    'rating.mat': file(compressed(matrix('n', [[7]])), compressed(matrix('rating', REVIEWS, Int32Array))),
    'trustnetwork.mat': file(matrix('t', LINKS, Uint16Array)),
  });
  const text = {
    'ratings.csv': csv('user,item,category,rating,helpful,time', REVIEWS),
    'trust.csv': csv('truster,trustee', LINKS),
  };
  expect(id).toBe(datasetOf(text).id);
  expect(summary.warnings).toEqual([
    expect.stringMatching(/columns 4 and 5 could each be the rating\. Column 4 was taken/),
  ]);
});

test.each([
  [file(compressed(matrix('rating', REVIEWS))).subarray(0, 400), /damaged or cut short/],
  [Buffer.from('MATLAB 7.3'.padEnd(600)), /save it with the option -v7/],
  [file(matrix('a', LINKS), matrix('b', LINKS)), /must hold one dense numeric matrix.*a and b/],
  [
    file(
      matrix('r', [
        [1, 1, 4],
        [2, NaN, 3],
      ]),
    ),
    /rating\.mat, row 2: the item is missing/,
  ],
])('a bad MAT file is refused %#', (contents, message) => {
  expect(() => datasetOf({ 'rating.mat': contents })).toThrow(message);
});
