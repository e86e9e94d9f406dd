import { type Cell, sameCell } from '../../../../../checkers/die.ts';
import { BLOCKED } from '../../../../../checkers/roger/input.ts';
import type { Position } from '../../../../../checkers/route.ts';
import type { Board } from '../../../pictures/board.ts';
import type { Edge, Trace } from '../../../pictures/trace.ts';
import { type Child, classes, fill, h, s } from '../dom.ts';
import { figure } from '../wording.ts';

export interface BoardDrawing {
  element: HTMLElement;
  /** Moves the die to this position, from 0. */
  show(step: number): void;
}

const CELL = 40;
const HEAT_LEVELS = 8;
/** Beyond this side, numbers are too small to read until the board is enlarged. */
const MAX_READABLE_SIDE = 20;
const ENLARGED_CELL_PX = 36;
const LARGEST_CELL_PX = 64;

export function drawBoard(board: Board, trace: Trace, positions: Position[]): BoardDrawing {
  const { columns, rows } = board;
  const values = board.values ?? paidByCell(board, positions);
  const most = Math.max(0, ...values.flat());
  const side = Math.max(columns, rows);
  const isDense = side > MAX_READABLE_SIDE;
  const margin = CELL * Math.max(0.7, side / 24);
  const edges = [...trace.edges.values()];
  const outline = (some: Edge[]): string => some.map(({ from, to }) => line(board, from, to)).join('');
  const travelled = ['halo', 'travelled'].map((kind) => s('path', { class: kind }));
  const arrows = s('path', { class: 'arrows' });
  const die = s('g', { class: 'die' });
  const svg = s(
    'svg',
    {
      viewBox: `${-margin} ${-margin} ${columns * CELL + 2 * margin} ${rows * CELL + 2 * margin}`,
      role: 'img',
      'aria-label': `A board of ${columns} columns and ${rows} rows, with the route`,
    },
    values.map((row, y) => row.map((value, x) => square(board, { column: x + 1, row: y + 1 }, value, most))),
    axes(board, margin, isDense ? 5 : 1),
    s('path', { class: 'ahead', d: outline(edges) }),
    travelled,
    arrows,
    die,
    endpoint(board, board.start, 'S', isDense),
    endpoint(board, board.target, 'T', isDense),
    faultMark(board, trace, positions.at(-1), isDense),
  );
  const element = h('div', { class: classes('board', isDense && 'dense') });
  element.style.setProperty('--enlarged', `${(columns + (2 * margin) / CELL) * ENLARGED_CELL_PX}px`);
  element.style.setProperty('--largest', `${(columns + (2 * margin) / CELL) * LARGEST_CELL_PX}px`);
  fill(element, h('div', { class: 'pane' }, svg), key(board, most, isDense && enlarger(element)));

  return {
    element,
    show(step) {
      const behind = edges.filter(({ firstUse }) => firstUse <= step);
      for (const path of travelled) path.setAttribute('d', outline(behind));
      arrows.setAttribute('d', behind.map((edge) => arrowhead(board, edge)).join(''));
      const position = positions[step];
      die.setAttribute('transform', `translate(${centre(board, position)})`);
      const paid = String(position.faces[board.paidFace]);
      fill(
        die,
        s('rect', { x: -12, y: -12, width: 24, height: 24, rx: 5 }),
        s('text', { 'font-size': [16, 13, 11, 9][paid.length - 1] }, paid),
      );
    },
  };
}

function centre({ rows, rowsRise }: Board, { column, row }: Cell): [x: number, y: number] {
  return [(column - 0.5) * CELL, ((rowsRise ? rows + 1 - row : row) - 0.5) * CELL];
}

function line(board: Board, from: Cell, to: Cell): string {
  return `M${centre(board, from)}L${centre(board, to)}`;
}

/** Past the middle of its edge, so that the two directions do not meet. */
function arrowhead(board: Board, { from, to }: Edge): string {
  const [[x, y], [toX, toY]] = [centre(board, from), centre(board, to)];
  const [dx, dy] = [Math.sign(toX - x), Math.sign(toY - y)];
  const point = (along: number, across: number): string =>
    `${x + dx * along - dy * across},${y + dy * along + dx * across}`;
  return `M${point(29, 0)}L${point(20, 5.5)}L${point(20, -5.5)}Z`;
}

/** Where cells bear no numbers, the heat is what the route paid on each. */
function paidByCell({ rows, columns }: Board, positions: Position[]): number[][] {
  const paid = Array.from({ length: rows }, () => Array<number>(columns).fill(0));
  positions.forEach(
    ({ row, column, cost }, at) => (paid[row - 1][column - 1] += cost - (positions[at - 1]?.cost ?? 0)),
  );
  return paid;
}

function square(board: Board, cell: Cell, value: number, most: number): Child {
  const [x, y] = centre(board, cell).map((middle) => middle - CELL / 2);
  const isBlocked = value === BLOCKED;
  const isShaded = !board.values && value === 0 && (cell.column + cell.row) % 2 === 0;
  const level = value > 0 ? Math.ceil((value / most) * (HEAT_LEVELS - 1)) : 0;
  const kind = isBlocked ? 'blocked' : isShaded ? 'shaded' : `heat-${level}`;
  const tip = s('title', {}, `${board.cellName(cell)}: ${isBlocked ? 'blocked' : value}`);
  return [
    s('rect', { class: `cell ${kind}`, x, y, width: CELL, height: CELL }, tip),
    isBlocked
      ? s('path', { class: 'hatch', d: `M${x} ${y}m0 20l20 -20m20 0l-40 40m20 0l20 -20` })
      : (board.values || value > 0) && s('text', { class: 'value', x: x + 2.5, y: y + 11 }, value),
  ];
}

function axes(board: Board, margin: number, every: number): Child {
  const numbers = (count: number): number[] =>
    Array.from({ length: count }, (_, at) => at + 1).filter((number) => number === 1 || number % every === 0);
  const label = (x: number, y: number, text: string): Child =>
    s('text', { class: 'axis', x, y, 'font-size': margin * (every > 1 ? 0.55 : 0.42) }, text);
  const y = board.rowsRise ? board.rows * CELL + margin / 2 : -margin / 2;
  return [
    numbers(board.columns).map((column) => label((column - 0.5) * CELL, y, board.columnName(column))),
    numbers(board.rows).map((row) => label(-margin / 2, centre(board, { column: 1, row })[1], String(row))),
  ];
}

function endpoint(board: Board, cell: Cell, letter: 'S' | 'T', isDense: boolean): Child {
  const [x, y] = centre(board, cell);
  const radius = isDense ? 22 : 8;
  const reach = isDense ? 32 : 15;
  return s(
    'g',
    { class: 'endpoint', transform: `translate(${x} ${y})` },
    s('rect', { x: -19, y: -19, width: 38, height: 38, rx: 3 }),
    s(
      'g',
      { transform: `translate(${letter === 'S' ? -reach : reach} ${reach})` },
      s('circle', { r: radius }),
      s('text', { 'font-size': radius * 1.3 }, letter),
    ),
  );
}

function faultMark(board: Board, { ending }: Trace, last: Position | undefined, isDense: boolean): Child {
  if (ending.kind !== 'fault' || !ending.step) return null;
  const clamp = (value: number, count: number): number => Math.min(count + 0.85, Math.max(0.15, value));
  const { column, row } = ending.step.cell;
  const cell = { column: clamp(column, board.columns), row: clamp(row, board.rows) };
  // A route that merely ends in the wrong place has its die there, which must stay in sight.
  const isOnDie = last !== undefined && sameCell(last, cell);
  const [x, y] = centre(board, cell).map((middle, axis) => middle + (isOnDie ? [14, -14][axis] : 0));
  const scale = (isDense ? 2 : 1) * (isOnDie ? 0.75 : 1);
  return s(
    'g',
    { class: 'fault' },
    last && !isOnDie && s('path', { class: 'attempt', d: line(board, last, cell) }),
    s(
      'g',
      { transform: `translate(${x} ${y}) scale(${scale})` },
      s('circle', { r: 11.5 }),
      s('path', { class: 'cross', d: 'M-4.5 -4.5L4.5 4.5M-4.5 4.5L4.5 -4.5' }),
    ),
  );
}

function key(board: Board, most: number, more: Child): HTMLElement {
  const hasBlocked = board.values?.some((row) => row.includes(BLOCKED));
  return h(
    'p',
    { class: 'key' },
    most > 0 && h('span', {}, board.values ? 'cell 0' : 'paid 0', h('i', { class: 'ramp' }), figure(most)),
    hasBlocked && h('span', {}, h('i', { class: 'swatch' }), 'blocked'),
    h('span', {}, h('b', {}, 'S'), 'start'),
    h('span', {}, h('b', {}, 'T'), 'target'),
    more,
  );
}

function enlarger(element: HTMLElement): HTMLElement {
  const toggle = (): void => {
    button.textContent = element.classList.toggle('enlarged') ? 'Fit' : 'Enlarge';
    element.querySelector('.die')?.scrollIntoView({ block: 'nearest', inline: 'center' });
  };
  const button = h('button', { type: 'button', click: toggle }, 'Enlarge');
  return button;
}
