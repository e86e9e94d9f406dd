interface Listing {
  /** `<x>` is required, `[x]` optional, and `..` repeats. */
  positionals: string;
  summary: string;
  /** Each command's libraries are loaded only when it runs. */
  load: () => Promise<{ command: object }>;
}

export const COMMANDS: ReadonlyMap<string, Listing> = new Map([
  [
    'run',
    listing(
      '<problem> [solver]',
      'Judge a solver, or any command after --, on a suite',
      () => import('./commands/run.ts'),
    ),
  ],
  [
    'compare',
    listing(
      '<problem> <a> <b> [more..]',
      'Say which of some solvers or stored runs is better',
      () => import('./commands/compare.ts'),
    ),
  ],
  [
    'stress',
    listing('<problem> [solver]', 'Find a failing case and shrink it', () => import('./commands/stress.ts')),
  ],
  [
    'check',
    listing('<problem> <input> <output> [answer]', 'Check one output', () => import('./commands/check.ts')),
  ],
  [
    'solve',
    listing('<problem>', 'Run the reference solver, stdin to stdout', () => import('./commands/solve.ts')),
  ],
  [
    'problems',
    listing('[problem]', "List the problems, or print one's rules", () => import('./commands/problems.ts')),
  ],
  ['gen', listing('<problem>', 'Write a suite, or verify one', () => import('./commands/gen.ts'))],
  [
    'verify',
    listing(
      '<problem>',
      'Check that the known solvers get their declared verdicts',
      () => import('./commands/verify.ts'),
    ),
  ],
  ['init', listing('<dir>', 'Start a problem of your own', () => import('./commands/init.ts'))],
  ['history', listing('', 'List the stored runs', () => import('./commands/history.ts'))],
  [
    'show',
    listing('<run> [case]', 'Show a stored run, or one of its cases', () => import('./commands/show.ts')),
  ],
  ['resume', listing('<run>', 'Finish an interrupted run', () => import('./commands/resume.ts'))],
  [
    'delete',
    listing('[run..]', 'Delete stored runs and reclaim their space', () => import('./commands/delete.ts')),
  ],
  ['report', listing('<run..>', 'Write stored runs as one HTML file', () => import('./commands/report.ts'))],
  ['contest', listing('<dir>', 'Score a folder of submissions', () => import('./commands/contest.ts'))],
  ['worker', listing('', 'Judge cases from a queue', () => import('./commands/worker.ts'))],
  [
    'doctor',
    listing(
      '',
      'Show what works on this machine, and how to fix the rest',
      () => import('./commands/doctor.ts'),
    ),
  ],
]);

function listing(positionals: string, summary: string, load: Listing['load']): Listing {
  return { positionals, summary, load };
}
