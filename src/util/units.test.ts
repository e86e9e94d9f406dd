import { expect, test } from 'vitest';
import { parseDuration, parseMemory, parseOutputSize } from './units.ts';

test('times are seconds unless they say otherwise', () => {
  expect(['2s', '500ms', '1.5', '.25 S', '2m'].map(parseDuration)).toEqual([2000, 500, 1500, 250, 120_000]);
});

test('sizes are binary, and MiB unless they say otherwise', () => {
  expect(['512M', '1G', '256', '1.5GiB', '64 mb', '100k'].map(parseMemory)).toEqual([
    524_288, 1_048_576, 262_144, 1_572_864, 65_536, 100,
  ]);
  expect(parseOutputSize('10B')).toBe(10);
});

test.for(['', '0', '-1', '1e3', '1,5', 'nan', '2 hours', '1constructor', '99999999999'])(
  '"%s" is neither a time nor a size',
  (text) => {
    expect(() => parseDuration(text)).toThrow('expected a time');
    expect(() => parseMemory(text)).toThrow('expected a size');
  },
);
