import * as z from 'zod';
import { suggestion } from '../util/text.ts';
import { readConfig, section, words } from '../util/yaml.ts';
import type { Language } from './languages.ts';
import { PLACEHOLDERS } from './templates.ts';

const schema = z.record(
  z.string(),
  section({
    extensions: words.optional(),
    build: words.optional(),
    flags: words.optional(),
    run: words.optional(),
    sourceName: z
      .string()
      .regex(/^[^/\\]+$/, 'expected a file name without a folder')
      .optional(),
    env: z.record(z.string(), z.string()).optional(),
    install: z.string().optional(),
    outOfMemory: z.string().optional(),
  }),
);

/** Changes the languages that the file names, key by key, and adds the new ones. */
export function applyLanguageFile(languages: readonly Language[], file: string): readonly Language[] {
  const { value, errorAt } = readConfig(file, schema);
  const table = new Map(languages.map((language) => [language.name, language]));
  for (const [name, changes] of Object.entries(value)) {
    const base = table.get(name);
    const extensions = (changes.extensions ?? base?.extensions)?.map((ending) => ending.replace(/^\.?/, '.'));
    const run = changes.run ?? base?.run;
    if (!extensions?.length || !run?.length) {
      throw errorAt([name], `a new language needs "extensions" and "run"${suggestion(name, table.keys())}`);
    }
    for (const key of ['build', 'run'] as const) {
      const used = (changes[key] ?? []).flatMap((word) =>
        [...word.matchAll(/\{(\w+)\}/g)].map((match) => match[1]),
      );
      const unknown = used.find((placeholder) => !PLACEHOLDERS.includes(placeholder));
      if (unknown)
        throw errorAt([name, key], `unknown placeholder {${unknown}}${suggestion(unknown, PLACEHOLDERS)}`);
    }
    const adapt = changes.run || changes.sourceName ? undefined : base?.adapt;
    const keepBuild = changes.build && adapt;
    table.delete(name);
    table.set(name, {
      ...base,
      ...changes,
      name,
      extensions,
      run,
      adapt: keepBuild ? (text, path) => ({ ...adapt(text, path), build: changes.build }) : adapt,
    });
  }
  return [...table.values()];
}
