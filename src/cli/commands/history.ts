import { jsonDocument, runJson } from '../../report/json.ts';
import { historyCsv } from '../../report/run-csv.ts';
import { historyTable } from '../../report/terminal/stored-runs.ts';
import { displayPath, realPathOrSelf } from '../../util/paths.ts';
import { defineCommand, EXIT } from '../command.ts';
import * as option from '../options.ts';
import { csvOption, existingStore, writeCsv } from '../stored-runs.ts';

const SCREENFUL = 30;

export const command = defineCommand({
  options: {
    problem: option.value('problem', 'only the runs on this problem', option.nonEmpty),
    limit: option.value(
      'limit',
      `only the newest N [default: ${SCREENFUL}; all with --json or --csv]`,
      option.wholeNumber(1, 1_000_000_000),
    ),
    ...csvOption,
    ...option.storeOption,
    ...option.jsonOption,
  },
  async run(invocation) {
    const { flags, screen } = invocation;
    const isTable = !flags.json && flags.csv === undefined;
    const limit = flags.limit ?? (isTable ? SCREENFUL : Infinity);
    const problem = flags.problem?.match(/^\.\.?$|[\\/]/)
      ? realPathOrSelf(option.absolutePath(flags.problem))
      : flags.problem;
    const found = existingStore(invocation)?.listRuns({ limit: limit + 1, problem }) ?? [];
    const runs = found.slice(0, limit);

    if (flags.csv !== undefined) writeCsv(invocation, flags.csv, historyCsv(runs));
    if (flags.json) await screen.emit([jsonDocument({ runs: runs.map(runJson) })]);
    if (!isTable) return EXIT.done;
    if (runs.length > 0) screen.print(historyTable(runs));
    else
      screen.note(
        `There are no runs${problem ? ` on ${flags.problem}` : ''} in ${displayPath(option.storeFolder(flags))}`,
      );
    if (found.length > limit) screen.note(`These are the newest ${limit}; --limit N lists more.`);
    return EXIT.done;
  },
});
