import { jsonDocument } from '../../report/json.ts';
import { style } from '../../report/terminal/style.ts';
import { formatTable } from '../../report/terminal/table.ts';
import { diagnose, type Finding } from '../../toolchain/diagnose.ts';
import { printableLine } from '../../util/text.ts';
import { defineCommand, EXIT } from '../command.ts';
import { jsonOption } from '../options.ts';

export const command = defineCommand({
  options: jsonOption,
  async run({ flags, screen }) {
    const diagnosis = await diagnose(process.cwd());
    if (flags.json) {
      await screen.emit([jsonDocument(diagnosis)]);
      return EXIT.done;
    }
    const { node, cores, cache, backend, sandbox, languages } = diagnosis;
    const findings: Finding[] = [
      { name: 'Node.js', ok: true, detail: node },
      { name: 'cores', ok: true, detail: `${cores} physical, the default of --jobs` },
      { name: 'cache', ok: true, detail: cache },
      { ...backend, name: 'back end', detail: `${backend.name}: ${backend.detail}` },
      { ...sandbox, name: 'sandbox' },
      ...languages,
    ];
    const rows = findings.map(({ name, ok, detail }) => [
      printableLine(name),
      ok ? style.green('ok') : style.yellow('no'),
      printableLine(detail.replaceAll('\n', '. ')),
    ]);
    screen.print(formatTable([{ title: 'Part' }, { title: 'Works' }, { title: 'Detail' }], rows));
    return EXIT.done;
  },
});
