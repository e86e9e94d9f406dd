// Writes cases/<problem>/ afresh for every built-in problem.
import { Pool } from '../src/dispatch/pool.ts';
import { detectBackend } from '../src/exec/backend.ts';
import { availableCores } from '../src/exec/cores.ts';
import { BUILT_IN_NAMES, loadProblem } from '../src/problems/catalogue.ts';
import { type SeedChoice, writeSuite } from '../src/runs/generate-suite.ts';
import { chooseSuite } from '../src/suite/suite.ts';
import { packagePath } from '../src/util/paths.ts';

const pool = new Pool(await detectBackend(), availableCores());
for (const name of BUILT_IN_NAMES) {
  const problem = await loadProblem(name);
  const { cases } = await writeSuite(
    { problem, pool },
    chooseSuite(problem, {}) as SeedChoice,
    packagePath('cases', name),
  );
  console.log(`cases/${name}: ${cases.length} cases`);
}
await pool.close();
