import { hash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { expectUniform } from './fixtures/uniformity.ts';
import { digestKey, Rng } from './rng.ts';

const KEY = { problem: 'sextuple', version: 1, salt: '', seed: 0 };
const rngFor = (parts = {}) => new Rng({ ...KEY, ...parts });
const times = (length, make) => Array.from({ length }, (_, index) => make(index));

function opening(parts) {
  const rng = rngFor(parts);
  return times(4, () => rng.int(0, 2 ** 32 - 1)).join();
}

describe('keys', () => {
  test('the same key gives the same stream', () => {
    expect(opening({ salt: 'winter', seed: 7 })).toBe(opening({ salt: 'winter', seed: 7 }));
  });

  test.each([
    ['seeds that repeat a digit', [{ seed: 1 }, { seed: 11 }, { seed: 111 }]],
    ['seeds 1 to 100', times(100, (index) => ({ seed: index + 1 }))],
    ['seeds with the same low 32 bits', [{ seed: 5 }, { seed: 2 ** 32 + 5 }, { seed: 2 ** 52 + 5 }]],
    ['salts that repeat', [{ salt: '' }, { salt: 'ab' }, { salt: 'abab' }]],
    ['salts with the same low byte', [{ salt: '李' }, { salt: 'N' }]],
    ['salts that UTF-8 cannot tell apart', [{ salt: '\ud800' }, { salt: '\ud801' }, { salt: '\ufffd' }]],
    ['long salts', ['a', 'b'].map((last) => ({ salt: 'x'.repeat(1000) + last }))],
    ['problems and versions', [{}, { problem: 'cube' }, { version: 2 }]],
    [
      'a digit moved from salt to seed',
      [
        { salt: '1', seed: 23 },
        { salt: '12', seed: 3 },
      ],
    ],
    [
      'a digit moved from version to salt',
      [
        { version: 1, salt: '23' },
        { version: 12, salt: '3' },
      ],
    ],
    [
      'separators inside a part',
      [
        { problem: 'a",1,"b', salt: 'c' },
        { problem: 'a', salt: 'b",1,"c' },
      ],
    ],
  ])('%s give different streams', (_, keys) => {
    expect(new Set(keys.map(opening)).size).toBe(keys.length);
  });

  test.each([undefined, null, NaN, -1, 1.5, 2 ** 53, '1'])(
    'a seed of %j is refused, not made random',
    (seed) => {
      expect(() => rngFor({ seed })).toThrow(/whole number as the seed/);
    },
  );

  test('first draws of neighbouring seeds are unrelated', () => {
    const firsts = times(3000, (seed) => rngFor({ seed }).int(0, 2 ** 32 - 1));
    const steps = firsts.slice(1).map((draw, seed) => (draw - firsts[seed]) >>> 0);
    expectUniform(
      firsts.map((draw) => draw >>> 27),
      32,
      'high bits',
    );
    expectUniform(
      firsts.map((draw) => draw & 31),
      32,
      'low bits',
    );
    expectUniform(
      steps.map((step) => step >>> 27),
      32,
      'steps between seeds',
    );
  });
});

describe('draws', () => {
  test('int covers both ends evenly, below zero too', () => {
    const rng = rngFor();
    expectUniform(
      times(7000, () => rng.int(-3, 3) + 3),
      7,
    );
    expect(rng.int(5, 5)).toBe(5);
  });

  test('int is unbiased where a plain remainder would hit the first third twice as often', () => {
    const rng = rngFor();
    expectUniform(
      times(3000, () => Math.floor(rng.int(0, 3 * 2 ** 30 - 1) / 2 ** 30)),
      3,
    );
  });

  test.each([
    [1, 0],
    [0, 2 ** 32],
    [0, 1.5],
    [0, NaN],
  ])('int refuses %d to %d', (min, max) => {
    expect(() => rngFor().int(min, max)).toThrow(RangeError);
  });

  test('chance keeps to its probability', () => {
    const rng = rngFor();
    const share = (probability) =>
      times(10_000, () => rng.chance(probability)).filter(Boolean).length / 10_000;
    expect([share(0), share(1)]).toEqual([0, 1]);
    expect(Math.abs(share(0.25) - 0.25)).toBeLessThan(0.02);
  });

  test('pick favours no item', () => {
    const rng = rngFor();
    expectUniform(
      times(3000, () => rng.pick([2, 0, 1])),
      3,
    );
  });

  test('shuffled favours no order and leaves its argument alone', () => {
    const rng = rngFor();
    const items = Object.freeze(['a', 'b', 'c']);
    const orders = ['abc', 'acb', 'bac', 'bca', 'cab', 'cba'];
    expectUniform(
      times(12_000, () => orders.indexOf(rng.shuffled(items).join(''))),
      6,
    );
  });
});

// A failure here means that every published suite has changed. Undo the cause; never update these values.
describe('pinned streams', () => {
  test('the key', () => {
    expect(digestKey(KEY)).toBe('8a5dc3a3dd3bf7ec437b607e4f5228b404e78ab1edcae42f8db3cfb3d8aa3ff2');
  });

  test.each([
    ['int', (rng) => rng.int(-5, 1000), '9f6cfd31adf447cff9765ff1b22c86ccae55de8786d58f2c0cb3c4f1df18815e'],
    [
      'int with redraws',
      (rng) => rng.int(0, 2 ** 31),
      'bc8badce8491621089723d91945d07bd90507b5cbb56d6233c20232436824bba',
    ],
    ['chance', (rng) => rng.chance(0.3), '39411624c0d278147a8357d0e9e76134d343b20dec07f88b4a81fa3cc26f58ce'],
    [
      'pick',
      (rng) => rng.pick([...'abcde']),
      '830cb888bbbfc63ed8c94e8d8ad1b78131e28ed8904edbe31a28f86e9a09b521',
    ],
    [
      'shuffled',
      (rng) => rng.shuffled([...'abcde']),
      'b7c9ff88d9de84327e5a7a07d29049c0f43e550de69847346ea8345d196a0b91',
    ],
  ])('%s', (_, draw, digest) => {
    const rng = rngFor({ salt: 'sel 李', seed: 42 });
    expect(hash('sha256', JSON.stringify(times(1000, () => draw(rng))))).toBe(digest);
  });
});
