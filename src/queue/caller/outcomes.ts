import type { Job } from '../../dispatch/dispatcher.ts';
import type { JudgedCase } from '../../model/result.ts';
import type { Outcome } from '../protocol.ts';
import type { Luggage } from './luggage.ts';

export interface Delivery {
  machine: string;
  attachments: Uint8Array[];
  luggage: Luggage;
}

/** A worker's outcome as a result. Which case it is about is the caller's own knowledge. */
export function toJudgedCase({ spec, tries }: Job, outcome: Outcome, delivery: Delivery): JudgedCase {
  const { machine, attachments, luggage } = delivery;
  const read = (content: number | string): Uint8Array =>
    typeof content === 'number' ? attachments[content] : luggage.read(content);
  const { input, answer, output, stderr, picture } = outcome.files;
  return {
    result: {
      index: spec.index,
      repeat: tries[outcome.try].repeat,
      name: spec.name,
      ...outcome.result,
      machine,
    },
    files: {
      input: input === null ? null : read(input),
      answer: answer === null ? null : read(answer),
      output: read(output),
      stderr: read(stderr),
      picture: picture === null ? null : read(picture),
    },
  };
}
