import { describe, expect, test } from 'vitest';
import { checkRoger } from './check.ts';
import { formatRoger, parseRoger } from './input.ts';

const TEXT = '2\n3 2\n1 2 0\n0 -1 4\n1 1 1 0 0 0 0 0\n3 1 2 0 0 0 0 0\n';
const input = parseRoger(TEXT);
const START = '0 1 1 1 2 4 5 3 6';
const MIDDLE = '6 2 1 3 6 4 5 2 1';
const END = '6 3 1 2 1 4 5 6 3';
const check = (positions, changes = {}) =>
  checkRoger({ ...input, ...changes }, ['6', ...positions].join('\n'), '6');

describe('routes', () => {
  test('may revisit the start and pass over the target', () => {
    const free = { board: [[0, 0, 0]], rows: 1 };
    const route = [START, MIDDLE, START, MIDDLE, END, MIDDLE, END].map((line) => line.replace(/^6/, '0'));
    expect(checkRoger({ ...input, ...free }, `0 ${route.join(' ')}`, '0').status).toBe('accepted');
  });

  test('may be one position long', () => {
    expect(checkRoger({ ...input, target: input.start }, `0 ${START}`, '0').status).toBe('accepted');
  });

  test('may use any die that fits', () => {
    expect(check([START, MIDDLE, END]).status).toBe('accepted');
    expect(check([START, MIDDLE, END].map((line) => line.replace('4 5', '5 4'))).status).toBe('accepted');
  });

  test.each([
    [[MIDDLE], 'position 1: the route starts at column 2, row 1, not at column 1, row 1'],
    [['0 1 1 1 2 3 3 5 6'], 'position 1: the die must bear 1 to 6 once each, but has 1 2 3 3 5 6'],
    [['0 1 1 1 2 3 4 5 0'], 'position 1: the die must bear 1 to 6 once each, but has 1 2 3 4 5 0'],
    [['0 1 1 2 1 3 4 5 6'], 'position 1: the die must start with 1 on top, not 2'],
    [['1 1 1 1 2 4 5 3 6'], 'position 1: the cost at the start is 0, not 1'],
    [[START, '0 0 1 6 3 4 5 1 2'], 'position 2: column 0, row 1 is off the board'],
    [[START, END], 'position 2: column 3, row 1 is not one roll from column 1, row 1'],
    [[START, START], 'position 2: column 1, row 1 is not one roll from column 1, row 1'],
    [[START, MIDDLE, '1 2 2 5 4 3 6 2 1'], 'position 3: column 2, row 2 is blocked'],
    [[START, '12 2 1 6 3 4 5 1 2'], 'position 2: rolling right from column 1, row 1 puts 3 on top, not 6'],
    [
      [START, '2 2 1 3 6 4 5 2 1'],
      'position 2: entering column 2, row 1 adds 2 x 3, so the cost so far is 6, not 2',
    ],
    [[START, MIDDLE], 'position 2: the route ends early at column 2, row 1; the target is column 3, row 1'],
    [
      ['0 1 1 1 6 4 5 3 2', '6 2 1 3 2 4 5 6 1', '6 3 1 6 1 4 5 2 3'],
      'position 3: the die must end with 2 on top, not 6',
    ],
  ])('%j is rejected: %s', (positions, message) => {
    expect(check(positions)).toEqual({ status: 'rejected', message });
  });

  test('may not roll left in task 1', () => {
    expect(check([START, MIDDLE, '7 1 1 1 2 4 5 3 6'], { task: 1 }).message).toBe(
      'position 3: rolling left from column 2, row 1 is not allowed in task 1',
    );
  });

  test('-1 stands alone, and only where there is no route', () => {
    expect(checkRoger(input, '-1\n', '-1').status).toBe('accepted');
    expect(checkRoger(input, '-1 0', '-1').message).toBe('line 1: extra token "0" after -1');
    expect(checkRoger(input, '-1', '6').message).toBe('the output says -1, but a route of cost 6 exists');
    expect(checkRoger(input, '-2', '-1').status).toBe('rejected');
  });
});

describe('inputs', () => {
  test('give columns before rows, and are written back as they came', () => {
    expect(input).toMatchObject({ columns: 3, rows: 2, target: { column: 3, row: 1 } });
    expect(formatRoger(input)).toBe(TEXT);
  });

  test.each([
    [1, '3', 'line 1: the task must be 1 to 2, found 3'],
    [2, '41 2', 'line 2: the number of columns must be 1 to 40, found 41'],
    [2, '3 0', 'line 2: the number of rows must be 1 to 40, found 0'],
    [2, '2 3', 'line 3: row 1 should have 2 numbers, found more'],
    [3, '1 2', 'line 3: row 1 should have 3 numbers, found 2'],
    [4, '0 -2 4', 'line 4: cell 2 of row 2 must be -1 to 255, found -2'],
    [4, '0 1 256', 'line 4: cell 3 of row 2 must be -1 to 255, found 256'],
    [5, '2 2 0 0 0 0 0 0', 'line 5: the start cell is blocked'],
    [5, '1 3 0 0 0 0 0 0', 'line 5: the start row must be 1 to 2, found 3'],
    [5, '1 1 4 0 0 4 0 0', 'line 5: the start has 4 on two faces'],
    [6, '1 1 0 0 7 0 0 0', "line 6: the target's front face must be 0 to 6, found 7"],
    [6, '1 1 0 0 0 0 0', "line 6: the input ends early: expected the target's right face"],
    [7, '9', 'line 7: extra token "9" after the target line'],
  ])('with line %i as %j are refused', (line, text, message) => {
    const changed = TEXT.split('\n').with(line - 1, text);
    expect(() => parseRoger(changed.join('\n'))).toThrow(message);
    expect(() => parseRoger(changed.join('\r\n'))).toThrow(message);
  });
});
