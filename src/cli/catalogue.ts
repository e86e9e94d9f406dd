import type { Command } from './command.ts';

interface Listing {
  /** `<x>` is required, `[x]` optional, and `..` repeats. */
  positionals: string;
  summary: string;
}

export const COMMANDS: ReadonlyMap<string, Listing> = new Map([
  [
    'run',
    { positionals: '<problem> [solver]', summary: 'Judge a solver, or any command after --, on a suite' },
  ],
  [
    'compare',
    {
      positionals: '<problem> <a> <b> [more..]',
      summary: 'Say which of some solvers or stored runs is better',
    },
  ],
  ['stress', { positionals: '<problem> [solver]', summary: 'Find a failing case and shrink it' }],
  ['check', { positionals: '<problem> <input> <output> [answer]', summary: 'Check one output' }],
  ['solve', { positionals: '<problem>', summary: 'Run the reference solver, stdin to stdout' }],
  ['problems', { positionals: '[problem]', summary: "List the problems, or print one's rules" }],
  ['gen', { positionals: '<problem>', summary: 'Write a suite, or verify one' }],
  [
    'verify',
    { positionals: '<problem>', summary: 'Check that the known solvers get their declared verdicts' },
  ],
  ['init', { positionals: '<dir>', summary: 'Start a problem of your own' }],
  ['history', { positionals: '', summary: 'List the stored runs' }],
  ['show', { positionals: '<run> [case]', summary: 'Show a stored run, or one of its cases' }],
  ['resume', { positionals: '<run>', summary: 'Finish an interrupted run' }],
  ['delete', { positionals: '[run..]', summary: 'Delete stored runs and reclaim their space' }],
  ['report', { positionals: '<run..>', summary: 'Write stored runs as one HTML file' }],
  ['contest', { positionals: '<dir>', summary: 'Score a folder of submissions' }],
  ['worker', { positionals: '', summary: 'Judge cases from a queue' }],
  ['doctor', { positionals: '', summary: 'Show what works on this machine, and how to fix the rest' }],
]);

/** Each command's libraries are loaded only when it runs. */
export async function loadCommand(name: string): Promise<Command> {
  return ((await import(`./commands/${name}.ts`)) as { command: Command }).command;
}
