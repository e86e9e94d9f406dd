type Listener = (message: string) => void;

const told = new Set<string>();
let listener: Listener = (message) => process.emitWarning(message, 'CroupierWarning');

/** Tells the user something that does not stop the work, once for each `topic`. */
export function warn(message: string, topic: string = message): void {
  if (told.has(topic)) return;
  told.add(topic);
  listener(message);
}

export function onWarning(next: Listener): void {
  listener = next;
}
