import { stripVTControlCharacters } from 'node:util';
import { runInNewContext } from 'node:vm';
import { compile, MAX_PATTERN_SECONDS } from '../formats/patterns.ts';
import type { NamedValues } from '../model/causes.ts';
import type { Log } from '../model/log.ts';
import { clip, oneLine } from '../model/text.ts';

const MAX_VALUE_LENGTH = 100;

/** The last match of each pattern that has one: its group, or all of it. */
export function findFacts(patterns: NamedValues, log: string): NamedValues {
  const text = stripVTControlCharacters(log).replace(/\r\n?/g, '\n');
  return Object.fromEntries(
    Object.entries(patterns).flatMap(([name, pattern]) => {
      let last: RegExpMatchArray | undefined;
      for (last of text.matchAll(compile(pattern)));
      const value = last?.groups?.value ?? last?.slice(1).find(Boolean) ?? last?.[0];
      return value?.trim() ? [[name, clip(oneLine(value).trim(), MAX_VALUE_LENGTH)]] : [];
    }),
  );
}

export interface FactReader {
  /** Commands must write their output to this log. */
  log: Log;
  /** Starts to keep what is logged, if there are patterns. Nothing is matched while a launch is timed. */
  watch(patterns: NamedValues | undefined): void;
  /** Every fact, empty where it was not logged. A server logs once, so `server` keeps the facts of its earlier launches. */
  take(server: object): NamedValues | undefined;
}

export function openFactReader(log: Log): FactReader {
  const ofServers = new WeakMap<object, NamedValues>();
  let patterns: NamedValues | undefined;
  let logged: string[] = [];
  const keeping = <Sink extends Pick<Log, 'output'>>(sink: Sink): Sink => ({
    ...sink,
    output(text: string): void {
      if (patterns) logged.push(text);
      sink.output(text);
    },
  });
  return {
    log: { ...keeping(log), section: (title) => keeping(log.section(title)) },
    watch(wanted): void {
      [patterns, logged] = [wanted, []];
    },
    take(server): NamedValues | undefined {
      const [wanted, text] = [patterns, logged.join('')];
      [patterns, logged] = [undefined, []];
      if (!wanted) return undefined;
      const find = (): NamedValues => findFacts(wanted, text);
      try {
        const found: NamedValues = runInNewContext('find()', { find }, { timeout: MAX_PATTERN_SECONDS * 1000 });
        const all = { ...ofServers.get(server), ...found };
        ofServers.set(server, all);
        return Object.fromEntries(Object.keys(wanted).map((name) => [name, all[name] ?? '']));
      } catch {
        log.warn(
          `\`facts\` were not read: a pattern took over ${MAX_PATTERN_SECONDS} s. Look for nested repeats in it.`,
        );
        return undefined;
      }
    },
  };
}
