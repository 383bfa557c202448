import type { Metric } from '../model/run.ts';
import type { Better } from '../model/units.ts';
import type { Fields } from './fields.ts';
import type { Stream } from './stream.ts';

/** One line of a format's table of metrics. */
export interface Measure {
  /** In which `{a,b}` is a choice, `<N>` a number and `*` anything. The first measure that matches applies. */
  names: string;
  unit: string;
  better: Better | null;
  info?: boolean;
  exact?: boolean;
  /** The tool writes null when this was not asked for. */
  optional?: boolean;
}

/** One run of one benchmark, as a reader picked it out of a record. Fields that are not set are left out. */
export interface RawBenchmark {
  benchmark?: string;
  params?: Fields;
  settings?: Fields;
  /** Fields that join the parameters only where they tell two entries of one file apart. */
  swept?: Fields;
  work?: Fields;
  /** Those that the format's `measures` name become metrics. The others are dropped. */
  values?: Fields;
  /** By metric. */
  samples?: Fields;
  /** By metric, where the file states them. */
  units?: Fields;
  /** Metrics that are only shown in this entry, though the format's table gates them. */
  shown?: string[];
  digest?: string;
  /** Keys whose results were not read. */
  unread?: string[];
  /** Metrics that the user named, which no table can list. An error from here gains the benchmark's name. */
  metrics?(): Metric[];
}

/** A record, and the offset at which it starts. */
export interface SourceRecord {
  at: number;
  fields: Fields;
}

export interface Format {
  name: string;
  /** For the manual, in Markdown: what is read, what identifies a benchmark, and what fails the case. */
  manual: { reads: string; identity: string; fails?: string };
  /** A command that writes this format, for `init` to suggest. */
  command?: string;
  measures: Measure[];
  /**
   * What several entries for one benchmark in one file are. By default they are repeats, and their median counts.
   * `separate`: different runs, told apart by their order. `by work`: that, where their amounts of work are far apart.
   * `conflict`: an error, unless they agree.
   */
  repeats?: 'separate' | 'by work' | 'conflict';
  /** Whether a JSON object, or a row of a table, is a record of this format. */
  matches?(record: Fields): boolean;
  /** The records that a stream holds as plain text. */
  find?(stream: Stream): SourceRecord[];
  /** Throws an InputError that names only the cause, if the record is that of a broken run. */
  entries(record: Fields): RawBenchmark[];
}

export const lower = (names: string, unit: string): Measure => ({ names, unit, better: 'lower' });
export const higher = (names: string, unit: string): Measure => ({ names, unit, better: 'higher' });
export const shown = (measure: Measure): Measure => ({ ...measure, info: true });
export const optional = (measure: Measure): Measure => ({ ...measure, optional: true });

/** The usual statistics of a time: its centre is gated; its tails, extremes and spread are shown. */
export function statistics(names: string, unit: string, centre = 'mean,median,p50'): Measure[] {
  return [lower(`{${centre}}_${names}`, unit), shown(lower(`{p<N>,min,max,std}_${names}`, unit))];
}
