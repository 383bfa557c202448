import { lines } from './reading.ts';

const markdown = (rows) =>
  lines(
    ...[Object.keys(rows[0]), Object.keys(rows[0]).map(() => '---'), ...rows.map(Object.values)].map(
      (cells) => `| ${cells.join(' | ')} |`,
    ),
  );
const delimited = (mark) => (rows) =>
  lines(Object.keys(rows[0]).join(mark), ...rows.map((row) => Object.values(row).join(mark)));
const flat = (points) => points.map(({ identity, figures }) => ({ ...identity, ...figures }));
const long = (points) =>
  points.flatMap(({ identity, figures }) =>
    Object.entries(figures).map(([metric, value]) => ({ ...identity, metric, value })),
  );
const byName = (points) =>
  Object.fromEntries(points.map(({ identity, figures }) => [Object.values(identity).join('_'), figures]));

/** Each way to write points, which have an `identity` and `figures`, as a free-form result. */
export const SHAPES = {
  csv: (points) => delimited(',')(flat(points)),
  tsv: (points) => delimited('\t')(flat(points)),
  markdown: (points) => markdown(flat(points)),
  'long csv': (points) => delimited(',')(long(points)),
  'long json': long,
  array: flat,
  lines: (points) => lines(...flat(points)),
  'labelled lines in a log': (points) =>
    lines({ load_s: 2.5 }, ...flat(points).map((row) => `Result: ${JSON.stringify(row)}`)),
  'lines inside a log': (points) =>
    lines({ load_s: 2.5 }, ...flat(points).map((row) => `got ${JSON.stringify(row)} back`)),
  columns: (points) =>
    Object.fromEntries(Object.keys(flat(points)[0]).map((key) => [key, flat(points).map((row) => row[key])])),
  'labelled arrays': (points) => ({
    labels: points.map(({ identity }) => Object.values(identity).join('_')),
    data: Object.fromEntries(
      Object.keys(points[0].figures).map((key) => [key, points.map(({ figures }) => figures[key])]),
    ),
  }),
  'a box': (points) => {
    const [header, , ...rows] = markdown(flat(points)).trim().split('\n');
    return lines('+---+', header, '+---+', ...rows, '+---+');
  },
  groups: (points) => ({ runs: points.map(({ identity, figures }) => ({ ...identity, results: [figures] })) }),
  nested: (points) => ({
    wall_s: 9.5,
    report: { cases: points.map(({ identity, figures }) => ({ config: identity, stats: figures })) },
  }),
  'by name': (points) => ({ wall_s: 9.5, level: byName(points) }),
  'two tables and JSON': (points) =>
    lines(markdown(flat(points.slice(0, 1))), { load_s: 2.5 }, delimited(',')(flat(points.slice(1)))),
};
