import { type Activity, type Entry, listsOf, longestFirst, type PhaseName, sumOf } from './profile.ts';
import { inOrder, Spans } from './spans.ts';
import { Durations } from './steady.ts';
import { type Marks, phaseAt } from './steps.ts';

/** A `wait` is a Python built-in that blocks. Its time follows that of others, so it is charged to nobody. */
type HostKind = 'operators' | 'functions' | 'api' | 'wait';

interface Label {
  kind: HostKind;
  name: string;
  /** How many of its spans are open, during a walk. */
  depth: number;
}

const WAITS = /^<built-in \w+ (acquire|poll|select|wait\w*|recv\w*|sched_yield|get of _queue)\b/;

/** Their time counts as their caller's, which is where one would look for it. */
const INLINED = /^<built-in |^nn\.Module: |: <(?!module)\w+>$/;

/** `engine/scheduler.py(6): step` is `step (scheduler.py)`. An edit moves the line, and each side has its own folder. */
const functionName = (frame: string): string => frame.replace(/^(?:.*[\\/])?(.*)\(\d+\): (.*)$/s, '$2 ($1)');

/** They only decide whether to call `aten::_to_copy` or `aten::item`, which are the ones to name. */
const WRAPPERS = new Set(['aten::to', 'aten::type_as', 'aten::is_nonzero']);

export const isWrapper = (name: string): boolean => WRAPPERS.has(name);

/** The self time of each call of one name. */
interface Tally {
  times: Durations;
  callers: Map<string, number>;
}

interface Open {
  id: number;
  label: Label;
  start: number;
  end: number;
  self: number;
  caller: string | undefined;
  /** What its children name as their caller. */
  parent: string | undefined;
}

/** A function that runs for most of a capture is called once, so it is judged by this many parts of its run. */
const PARTS = 16;

type Charge = (id: number, time: number, us: number, caller: string | undefined) => void;

/** Charges each of a thread's nested spans its time less its children's. */
function walkThread(thread: Spans[], labelOf: (id: number) => Label, charge: Charge): void {
  const part = Math.ceil(sumOf(thread, ({ length }) => length) / PARTS);
  const half = (Math.max(...thread.map(({ last }) => last)) - Math.min(...thread.map(({ first }) => first))) / 2;
  const open: Open[] = [];
  let [now, seen] = [Number.NEGATIVE_INFINITY, 0];
  const advance = (time: number): void => {
    const top = open.at(-1);
    if (top && time > now) top.self += time - now;
    now = Math.max(now, time);
  };
  const closeBefore = (time: number): void => {
    for (let top = open.at(-1); top && top.end <= time; top = open.at(-1)) {
      advance(top.end);
      charge(top.id, top.start, top.self, top.caller);
      top.label.depth--;
      open.pop();
    }
  };
  inOrder(thread, (id, start, us) => {
    // Times are rounded, so a span may seem to begin just before the last one ends.
    closeBefore(start + Math.min(us / 2, 0.5));
    advance(start);
    if (++seen % part === 0) {
      for (const outer of open.filter((one) => one.label.kind === 'functions' && one.end - one.start > half)) {
        charge(outer.id, start, outer.self, outer.caller);
        outer.self = 0;
      }
    }
    const label = labelOf(id);
    const above = open.at(-1)?.parent;
    if (label.kind === 'operators' || label.kind === 'functions') {
      // A recursion belongs to whatever began it.
      const caller = label.depth++ > 0 ? undefined : above;
      open.push({
        id,
        label,
        start,
        end: start + us,
        self: 0,
        caller,
        parent: isWrapper(label.name) ? above : label.name,
      });
      return;
    }
    now = Math.max(now, start + us);
    if (label.kind === 'api') charge(id, start, us, above);
  });
  closeBefore(Number.POSITIVE_INFINITY);
}

function activityOf(tallies: Map<Label, Tally>): Activity {
  const entriesOf = (list: string): Entry[] =>
    [...tallies]
      .filter(([{ kind }]) => kind === list)
      .map(([{ name }, { times, callers }]) => ({
        name,
        us: times.sum,
        calls: times.count,
        steadyUs: times.steady(),
        callers,
      }));
  return { totalUs: 0, ...listsOf((list) => longestFirst(entriesOf(list))) };
}

type Category = 'frame' | 'operator' | 'api';

/** The Python frames, operators and API calls of a trace. */
export class Host {
  private readonly threads = new Map<string, Partial<Record<Category, Spans>>>();
  private readonly labels: Label[] = [];
  private readonly ids = new Map<string, number>();
  /** The label of each API call, whose span has the complement of its number for an id. */
  private readonly calls: number[] = [];

  /** Returns an API call's number. */
  add(thread: string, category: Category, name: string, start: number, us: number): number | undefined {
    const label = this.ids.get(name) ?? this.newLabel(category, name);
    if (label === undefined) return undefined;
    const lists = this.threads.get(thread) ?? this.threads.set(thread, {}).get(thread) ?? {};
    const call = category === 'api' ? this.calls.push(label) - 1 : undefined;
    lists[category] ??= new Spans();
    lists[category].add(call === undefined ? label : ~call, start, us);
    return call;
  }

  /** What the host did in each phase, and what made each API call. */
  finish(steps: Marks): { byPhase: Map<PhaseName | undefined, Activity>; callerOf: (string | undefined)[] } {
    const tallies = new Map<PhaseName | undefined, Map<Label, Tally>>();
    const callerOf = new Array<string | undefined>(this.calls.length);
    const labelOf = (id: number): Label => this.labels[id < 0 ? (this.calls[~id] ?? 0) : id] as Label;
    const charge: Charge = (id, time, us, caller) => {
      const [phase, label] = [phaseAt(steps, time), labelOf(id)];
      const own = tallies.get(phase) ?? new Map<Label, Tally>();
      const tally = own.get(label) ?? { times: new Durations(), callers: new Map() };
      if (tally.times.count === 0) tallies.set(phase, own.set(label, tally));
      tally.times.add(us);
      if (caller) tally.callers.set(caller, (tally.callers.get(caller) ?? 0) + 1);
      if (id < 0) callerOf[~id] = caller;
    };
    for (const lists of this.threads.values()) {
      // A thread with Python alone mostly waits, for as long as the capture lasts.
      if (lists.operator ?? lists.api) walkThread(Object.values(lists), labelOf, charge);
    }
    this.threads.clear();
    return { byPhase: new Map([...tallies].map(([phase, own]) => [phase, activityOf(own)])), callerOf };
  }

  private newLabel(category: Category, text: string): number | undefined {
    const isFrame = category === 'frame';
    if (isFrame && INLINED.test(text) && !WAITS.test(text)) return undefined;
    // A copy, since a part of a string keeps all of it in memory.
    const own = Buffer.from(text).toString();
    const name = isFrame ? functionName(own) : own;
    const kind = isFrame ? (WAITS.test(own) ? 'wait' : 'functions') : category === 'api' ? 'api' : 'operators';
    const id = this.ids.get(name) ?? this.labels.push({ kind, name, depth: 0 }) - 1;
    this.ids.set(own, id).set(name, id);
    return id;
  }
}
