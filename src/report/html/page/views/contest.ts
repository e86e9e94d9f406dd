import type { ScoringRule } from '../../../../analysis/standings.ts';
import { plural } from '../../../../util/text.ts';
import type { CellData, ContestData, StandingData } from '../../data.ts';
import { type Child, classes, h } from '../dom.ts';
import { badge, card, facts, heading, notice } from '../parts.ts';
import { report } from '../source.ts';
import { type Column, dataTable } from '../table.ts';
import { href, type View } from '../view.ts';
import { figure, NONE } from '../wording.ts';
import { reportNotes } from './run.ts';

const RULES: Record<ScoringRule, string> = {
  cases: 'by the share of cases accepted',
  all: 'if every case is accepted',
  sum: 'the raw sum of scores',
  scaled: 'by own sum over the best sum',
  relative: 'by mean relative score',
};

export function contestView(contest: ContestData): View {
  const { problems, standings, skipped, ranking, count } = contest;
  const isIcpc = ranking === 'icpc';
  const line = [
    plural(standings.length, 'contestant'),
    plural(problems.length, 'problem'),
    isIcpc ? 'ranked by problems solved, then penalty' : `the ${count} try counts`,
  ];
  const rules = problems.map(({ name, cases, scoring, points: full }): [string, string] => {
    const rule = isIcpc
      ? `solved ${RULES.all}`
      : `${full === null ? '' : `${full} points `}${RULES[scoring]}`;
    return [name, `${plural(cases, 'case')}; ${rule}`];
  });
  return {
    title: report.title,
    trail: [],
    content: [
      heading('Contest', report.title, line.join(' · ')),
      !contest.complete &&
        notice(
          'warn',
          'These standings are not final: the judge still owes results, marked with a question mark.',
        ),
      card('Standings', 'a cell opens its entry’s cases', standingsTable(contest)),
      reportNotes(),
      card('Scoring', null, facts(rules)),
      skipped.length > 0 &&
        card(
          'Not judged',
          null,
          dataTable({
            id: 'skipped',
            label: 'Files not judged',
            rows: skipped,
            columns: [
              { title: 'File', cell: ({ file }) => file },
              { title: 'Reason', cell: ({ reason }) => reason },
            ],
          }),
        ),
    ],
  };
}

export function points(value: number | null): string {
  return value === null ? '?' : figure(Number(value.toFixed(2)));
}

function standingsTable(contest: ContestData): HTMLElement {
  const isIcpc = contest.ranking === 'icpc';
  const table = dataTable<StandingData>({
    id: 'standings',
    label: 'Standings',
    rows: contest.standings,
    pageSize: 100,
    searchText: contest.standings.length > 12 ? ({ contestant }) => contestant : undefined,
    columns: [
      {
        title: '#',
        key: ({ rank }) => rank,
        cell: (row) => h('span', { class: classes('rank', row.points > 0 && `place-${row.rank}`) }, row.rank),
        class: 'narrow',
      },
      {
        title: 'Contestant',
        key: (row) => row.contestant,
        cell: (row) => row.contestant,
        class: 'contestant',
      },
      {
        title: isIcpc ? 'Solved' : 'Points',
        key: (row) => row.points,
        cell: (row) => totalText(row, contest.standings),
        class: 'number total',
      },
      isIcpc && {
        title: 'Penalty',
        key: (row) => row.penalty,
        cell: (row) => figure(row.penalty),
        class: 'number',
      },
      ...contest.problems.map(({ name }, at): Column<StandingData> => ({
        title: name,
        key: ({ cells }) => cells[at]?.points ?? null,
        cell: ({ contestant, cells }) => entryCell(cells[at], contestant, name, isIcpc),
        class: 'entry',
      })),
    ],
  });
  table.classList.add('standings');
  return table;
}

/** In full where rounding would make it look like another total. */
function totalText(row: StandingData, all: StandingData[]): string {
  const rounded = row.points.toFixed(2);
  const isAmbiguous = all.some((other) => other.points !== row.points && other.points.toFixed(2) === rounded);
  return (isAmbiguous ? figure(row.points) : points(row.points)) + (row.complete ? '' : '?');
}

function entryCell(cell: CellData | null, contestant: string, problem: string, isIcpc: boolean): Child {
  if (!cell) return h('span', { class: 'untried', title: 'Not tried' }, NONE);
  const { solved, verdict, accepted, total, rejectedTries, penalty } = cell;
  const icpcMark = solved ? `+${rejectedTries || ''}` : rejectedTries ? `−${rejectedTries}` : '0';
  const note = isIcpc && solved ? `${figure(penalty)} min` : `${accepted}/${total}`;
  return h(
    'a',
    { href: href(['entry', contestant, problem]), class: solved ? 'solved' : accepted > 0 && 'partial' },
    h('strong', {}, isIcpc && cell.points !== null ? icpcMark : points(cell.points)),
    h('span', {}, verdict && badge(verdict), verdict && note, !verdict && 'not judged'),
  );
}
