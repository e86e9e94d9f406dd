import { jsonDocument } from '../../report/json.ts';
import { historyTable } from '../../report/terminal/stored-runs.ts';
import { UsageError } from '../../util/errors.ts';
import { plural } from '../../util/text.ts';
import { formatSize } from '../../util/units.ts';
import { defineCommand, EXIT } from '../command.ts';
import * as option from '../options.ts';
import { requiredStore } from '../stored-runs.ts';

export const command = defineCommand({
  options: {
    all: option.toggle('delete every run'),
    keep: option.value('keep', 'delete all but the newest N runs', option.wholeNumber(0, 1_000_000_000)),
    ...option.storeOption,
    ...option.jsonOption,
  },
  examples: [['$0 delete --keep 20', 'keep only the newest 20 runs']],
  async run(invocation) {
    const { positionals, flags, screen } = invocation;
    if ([positionals.length > 0, flags.all, flags.keep !== undefined].filter(Boolean).length !== 1)
      throw new UsageError('say what to delete in one way: name the runs, or give --keep N or --all');
    const store = requiredStore(invocation);
    const chosen =
      positionals.length > 0
        ? positionals.map((ref) => store.findRun(ref))
        : store.listRuns().slice(flags.keep);
    const runs = new Map(chosen.map((run) => [run.id, run]));
    const freedBytes = store.deleteRuns([...runs.keys()]);

    if (flags.json) {
      await screen.emit([jsonDocument({ deleted: [...runs.keys()], freedBytes })]);
    } else {
      if (positionals.length > 0) screen.print(historyTable([...runs.values()]));
      screen.print(`Deleted ${plural(runs.size, 'run')} and freed ${formatSize(freedBytes)}`);
    }
    return EXIT.done;
  },
});
