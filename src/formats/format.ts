import type { InputError } from '../model/errors.ts';
import type { Traits } from '../model/names.ts';
import type { Roles } from '../model/roles.ts';
import type { Metric } from '../model/run.ts';
import type { Fields } from './fields.ts';
import type { TextTable } from './rows.ts';
import type { Stream } from './stream.ts';

/** One line of a format's table of metrics. */
export interface Measure extends Traits {
  /** In which `{a,b}` is a choice, `<N>` a number and `*` anything. The first measure that matches applies. */
  names: string;
  /** The tool writes null when this was not asked for. */
  optional?: boolean;
}

/** One run of one benchmark, as a reader picked it out of a record. Fields that are not set are left out. */
export interface RawBenchmark {
  benchmark?: string;
  params?: Fields;
  settings?: Fields;
  /** Fields that join the parameters only where they tell two entries of one file apart. */
  swept?: Fields | undefined;
  work?: Fields;
  /** Those that the format's `measures` name become metrics, and so do other numbers, by their names. */
  values?: Fields;
  /** By metric. */
  samples?: Fields;
  /** By metric, where the file states them. */
  units?: Fields;
  /** Metrics that are only shown in this entry, though the format's table gates them. */
  shown?: string[];
  digest?: string;
  /** The names of numbers that were not read. */
  unread?: string[];
  /** It is no repeat of another entry: the two must agree. */
  single?: boolean | undefined;
  /** Of the values that the format's table does not list, where the file states them. */
  traits?: Traits;
}

export interface Entry extends RawBenchmark {
  at: number;
  /** The role that each column of a free-form result was given. */
  columns?: Record<string, string>;
  /** Its metrics, already checked. */
  named?: Metric[];
  /** Why a figure was left out. */
  fault?: InputError | undefined;
  /** Why its run failed, which fails no other entry. */
  failure?: InputError | undefined;
  skipped?: string | undefined;
  /** It has no figure, and so its `failure` or `skipped` counts only if no repeat of it has one. */
  blank?: boolean;
  /** Its name less what its columns added. */
  stem?: string;
  /** It is a test, whose runner exits with 1 when any test fails. */
  test?: boolean;
}

/** A record, and the offset at which it starts. */
export interface SourceRecord {
  at: number;
  fields: Fields;
}

export interface Format {
  name: string;
  /** For the manual, in Markdown: what is read, what identifies a benchmark, and what fails the case. */
  manual: { reads: string; identity?: string; fails?: string };
  /** A command that writes this format, for `init` to suggest. */
  command?: string;
  measures: Measure[];
  /**
   * What several entries for one benchmark in one file are. By default they are repeats, and their median counts.
   * `separate`: different runs, told apart by their order. `by work`: that, where their amounts of work are far apart.
   */
  repeats?: 'separate' | 'by work';
  /** The values that are no metrics, spelled as the `names` of a measure are. */
  unused?: string;
  /** Users name its metrics, so every other value is one, also where its name gives no direction. */
  userNamed?: boolean;
  /** Keys of per-token and per-request detail, which is nearly all of a large result and is not parsed. */
  bulk?: string[];
  /** The tables in its output are its own, and are not read again by their columns. */
  ownsTables?: boolean;
  /** Whether a JSON object is a record of this format. A table is offered as the slugs of its header, each with `''`. */
  matches?(record: Fields): boolean;
  /** The records that a stream holds as plain text. */
  find?(stream: Stream): SourceRecord[];
  /** The records of a table whose header matches. By default each row is one, with numbers under slugs. */
  rows?(table: TextTable): SourceRecord[] | undefined;
  /** In place of `entries`, where what a field means depends on all the records. */
  read?(stream: Stream, records: SourceRecord[], roles: Roles): Entry[];
  /** Throws an InputError that names only the cause, if the record is that of a broken run. */
  entries(record: Fields): RawBenchmark | RawBenchmark[];
}

export type Figure = [name: string, value: unknown, unit?: unknown];

export function fromFigures(figures: Figure[]): { values: Fields; units: Fields } {
  const values = Object.fromEntries(figures);
  return { values, units: Object.fromEntries(figures.map(([name, , unit]) => [name, unit])) };
}

export const lower = (names: string, unit: string): Measure => ({ names, unit, better: 'lower' });
export const higher = (names: string, unit: string): Measure => ({ names, unit, better: 'higher' });
export const shown = (measure: Measure): Measure => ({ ...measure, info: true });
export const optional = (measure: Measure): Measure => ({ ...measure, optional: true });

/** The usual statistics of a time: its centre is gated; its tails, extremes and spread are shown. */
export function statistics(names: string, unit: string, centre = 'mean,median,p50'): Measure[] {
  return [lower(`{${centre}}_${names}`, unit), shown(lower(`{p<N>,min,max,std}_${names}`, unit))];
}
