export function clip(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** One line with no control characters, and none that turn the direction of the text around. */
export function oneLine(text: string): string {
  return text.replace(/[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]+/gu, ' ');
}

/** Marks users' text as a code span inside a reason or a caveat. */
export function quote(text: string): string {
  return `\`${clip(oneLine(text), 160).replaceAll('`', "'")}\``;
}

/** For sorting ISO times and ids. The first `localeCompare` takes 10 ms to load its tables. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** `a, b, c and 4 more` */
export function listSome(items: readonly string[], most = 3): string {
  const shown = items.length > most ? [...items.slice(0, most), `${items.length - most} more`] : [...items];
  const last = shown.pop() ?? '';
  return shown.length > 0 ? `${shown.join(', ')} and ${last}` : last;
}

/** Three significant digits, or all of those before the point. */
export function describeNumber(value: number): string {
  const size = Math.abs(value);
  return String(size >= 100 && size < 1e15 ? Math.round(value) : Number(value.toPrecision(3)));
}

export function describeValue(value: number, unit: string): string {
  return `${describeNumber(value)} ${unit}`.trim();
}

/** JSON or JavaScript, with each code unit that `units` matches written as `\uXXXX`. */
export function escapeCodeUnits(code: string, units: RegExp): string {
  return code.replace(units, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
