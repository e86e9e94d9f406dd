import { expect, test } from 'vitest';
import { checkCube } from './check.ts';
import { formatCube, parseCube } from './input.ts';

const input = parseCube('e2 e3 0 8 1 2 1 1');

test.each(['5 e2 d2 d1 e1 e2 e3', '5 e2 e1 d1 d2 e2 e3'])('accepts the best route %s', (output) => {
  expect(checkCube(input, output, '5').status).toBe('accepted');
});

test('accepts a free route of hundreds of squares that passes over the end', () => {
  const output = `0 ${'a1 a2 '.repeat(400)}`;
  expect(checkCube(parseCube('a1 a2 0 0 0 0 0 0'), output, '0').status).toBe('accepted');
});

test.each([
  ['5 d2 d1 e1 e2 e3', 'position 1: the route starts at d2, not at e2'],
  ['5 e2 d1 e1 e2 e3', 'position 2: d1 is not one roll from e2'],
  ['5 e2 e2 e3', 'position 2: e2 is not one roll from e2'],
  ['5 e2 e1 e0', 'line 1: position 3 must be a square from a1 to h8 in lower case, found "e0"'],
  ['5 E2 E3', 'line 1: position 1 must be a square from a1 to h8 in lower case, found "E2"'],
  ['5 e2 d2', 'position 2: the route ends early at d2; the end square is e3'],
  ['5 e2 e3', 'the output claims a cost of 5, but its route costs 9'],
  ['9 e2 e3', 'the route is legal but costs 9; the least cost is 5'],
  ['-1', 'line 1: the least cost must be at least 0, found -1'],
])('rejects %s', (output, message) => {
  expect(checkCube(input, output, '5')).toEqual({ status: 'rejected', message });
});

test('reads upper-case squares in an input and writes them in lower case', () => {
  expect(formatCube(parseCube('E2 H8 0 8 1 2 1 1000'))).toBe('e2 h8 0 8 1 2 1 1000\n');
});

test.each([
  ['i2 e3 0 0 0 0 0 0', 'line 1: the start square must be a1 to h8, found "i2"'],
  ['e2 E2 0 0 0 0 0 0', 'line 1: the start and end squares must differ, but both are e2'],
  ['e2 e3\n0 1001 0 0 0 0', 'line 2: the far face must be 0 to 1000, found 1001'],
  ['e2 e3 0 0 0 0 0', 'line 1: the input ends early: expected the left face'],
  ['e2 e3 0 0 0 0 0 0 0', 'line 1: extra token "0" after the six faces'],
])('refuses the input %j', (text, message) => {
  expect(() => parseCube(text)).toThrow(message);
});
