import type { Slot } from '../../exec/slot.ts';
import type { InteractRequest } from '../../problems/problem.ts';
import { NOTHING } from '../program.ts';
import { type Conversation, converse, type Meeting } from './converse.ts';
import { Wires } from './wires.ts';

/** Opens the FIFOs, greets the solver's supervisor as another one would, and becomes the interactor. */
const DIRECT = 'exec >"$1" <"$2"; shift 2; printf .; dd bs=1 count=1 >/dev/null 2>&1; exec "$@"';
const LOOK_AT_SHARE = 0.8;

/**
 * A supervisor holds its program's stdout open until the exit, which is what orders the two ends. If the
 * interactor closed its own and the solver then waited in vain, they meet again with nobody holding it.
 */
export async function converseAllowingClose(
  request: InteractRequest,
  meeting: Meeting,
  slot: Slot,
): Promise<Conversation> {
  const wires = Wires.of(slot);
  let hasClosed = false;
  const timer = setTimeout(
    () => (hasClosed = !wires.hasSpeaker()),
    LOOK_AT_SHARE * request.solver.limits.wallMs,
  );
  const talk = await converse(request, meeting, slot).finally(() => clearTimeout(timer));
  if (
    !hasClosed ||
    talk.solver.stoppedBy !== 'wall' ||
    talk.interactorEndedFirst ||
    talk.interactor.stoppedBy
  )
    return talk;
  meeting.desk.emptyFolder();
  const wrapper = ['/bin/sh', '-c', DIRECT, 'sh', wires.toSolver, wires.fromSolver];
  return converse(request, { ...meeting, relayed: { input: NOTHING, wrapper } }, slot);
}
