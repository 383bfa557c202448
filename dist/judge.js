'use strict';
const bundleUrl = require('node:url').pathToFileURL(__filename).href;
"use strict";
var __defProp = Object.defineProperty;
var __getOwnPropDesc = Object.getOwnPropertyDescriptor;
var __getOwnPropNames = Object.getOwnPropertyNames;
var __hasOwnProp = Object.prototype.hasOwnProperty;
var __export = (target, all) => {
  for (var name in all)
    __defProp(target, name, { get: all[name], enumerable: true });
};
var __copyProps = (to, from, except, desc) => {
  if (from && typeof from === "object" || typeof from === "function") {
    for (let key of __getOwnPropNames(from))
      if (!__hasOwnProp.call(to, key) && key !== except)
        __defProp(to, key, { get: () => from[key], enumerable: !(desc = __getOwnPropDesc(from, key)) || desc.enumerable });
  }
  return to;
};
var __toCommonJS = (mod) => __copyProps(__defProp({}, "__esModule", { value: true }), mod);

// src/compare/judge.ts
var judge_exports = {};
__export(judge_exports, {
  ATTEMPTS: () => ATTEMPTS,
  DEFAULT_THRESHOLD: () => DEFAULT_THRESHOLD,
  SHORT_HISTORY: () => SHORT_HISTORY,
  judge: () => judge,
  worseFactor: () => worseFactor
});
module.exports = __toCommonJS(judge_exports);

// src/model/numbers.ts
function median(values) {
  const sorted2 = values.length > 1 ? new Float64Array(values).sort() : values;
  const low = sorted2[sorted2.length - 1 >> 1] ?? Number.NaN;
  const high = sorted2[sorted2.length >> 1] ?? Number.NaN;
  return low === high ? low : low / 2 + high / 2;
}

// src/compare/costs.ts
function signOf(better) {
  return better === "lower" ? 1 : -1;
}
function courseOf({ better, history, steps }, most) {
  const sign = signOf(better);
  const costs = [];
  const ages = [];
  for (let run = history.length - 1; run >= 0 && costs.length < most; run--) {
    const value = history[run];
    if (value === null || value === void 0) continue;
    if (steps.length > 0 && steps.includes(run)) ages.push(costs.length);
    costs.push(sign * value);
  }
  return { costs: costs.reverse(), steps: ages.map((age) => costs.length - 1 - age).reverse() };
}
function at(costs, index) {
  return costs[index] ?? Number.NaN;
}
function times(cost, base) {
  return cost > 0 ? cost / base : base / cost;
}
function apart(a, b) {
  const ratio = a / b;
  return ratio < 1 ? b / a : ratio;
}
function beyond(cost, base, limit) {
  return times(cost, base) > limit * (1 + 1e-12);
}
var sorted = new Float64Array(0);
function ranked(values, rank) {
  if (sorted.length < values.length) sorted = new Float64Array(values.length);
  const list = sorted;
  for (let length = 0; length < values.length; length++) {
    const value = at(values, length);
    let place = length;
    for (; place > 0 && (list[place - 1] ?? 0) > value; place--) list[place] = list[place - 1] ?? 0;
    list[place] = value;
  }
  return list[rank] ?? Number.NaN;
}
function lowMedian(values) {
  return ranked(values, values.length - 1 >> 1);
}
function highMedian(values) {
  return ranked(values, values.length >> 1);
}

// src/model/history.ts
var SHORT_HISTORY = 5;

// src/compare/noise.ts
var NOISE_RUNS = 50;
var CHANGES_IN_NOISE = 1.5;
var FLUKE = 8;
function bounces({ costs, steps }) {
  let found = 0;
  let back = 0;
  for (const step of steps) {
    const before = at(costs, step - 1);
    const kept = (at(costs, step + 1) - before) / (at(costs, step) - before);
    if (step === back || !(kept <= 0.5)) continue;
    found++;
    back = step + 1;
  }
  return found;
}
function runNoise(course) {
  const { costs, steps } = course;
  const byJob = bounces(course) >= 2;
  const changes = [];
  for (let run = Math.max(1, costs.length - NOISE_RUNS + 1); run < costs.length; run++) {
    if (byJob || steps.length === 0 || !steps.includes(run)) changes.push(apart(at(costs, run), at(costs, run - 1)));
  }
  if (changes.length < 2) return null;
  const usual = lowMedian(changes) ** CHANGES_IN_NOISE;
  const noise = byJob ? Math.min(usual ** 2, apart(Math.max(...costs), Math.min(...costs)) ** CHANGES_IN_NOISE) : usual;
  return costs.length < SHORT_HISTORY ? lessFluke(noise, costs) : noise;
}
function scatter(costs, level) {
  return lowMedian(costs.map((cost) => apart(cost, level))) ** 2;
}
function lessFluke(spread, values) {
  return Math.min(spread, scatter(values, lowMedian(values)) ** (FLUKE / 2));
}
function launchNoise(launches, runs) {
  if (runs >= 2 * SHORT_HISTORY) return null;
  const ranges = launches.filter((values) => values.length >= 3).map((values) => lessFluke(Math.max(...values) / Math.min(...values), values));
  return ranges.length === 0 ? null : lowMedian(ranges);
}

// src/compare/level.ts
var LEVEL_RUNS = 7;
var GAIN_RUNS = 3;
var MEMORY_RUNS = 2 * LEVEL_RUNS;
var ALIKE = 1.01;
function wider(a, b) {
  return a === null || b === null ? a ?? b : Math.max(a, b);
}
function levelOf(course, threshold, known) {
  const { costs, steps } = course;
  const noise = wider(runNoise(course), known);
  const limit = Math.max(threshold, noise ?? 1);
  const latest = at(costs, costs.length - 1);
  const recent = costs.slice(Math.max(costs.length - LEVEL_RUNS, steps.at(-1) ?? 0));
  const worstOfLast = Math.max(...recent.slice(-GAIN_RUNS));
  const middle = highMedian(recent);
  if (beyond(latest, middle, limit)) return { cost: latest, noise, limit };
  if (beyond(middle, worstOfLast, limit ** 2)) return { cost: worstOfLast, noise, limit };
  const lately = noise === null ? null : Math.max(noise, scatter(recent, middle));
  return {
    // A latest run that is a little worse is either noise or the start of a new level, so it counts half.
    cost: latest > middle ? middle / 2 + latest / 2 : middle,
    noise: lately,
    limit: Math.max(threshold, lately ?? 1)
  };
}
function visits({ costs }, cost, level) {
  const halfway = Math.sqrt(level.limit);
  let found = 0;
  let counted = false;
  for (const past of costs.slice(-MEMORY_RUNS)) {
    if (!beyond(past, level.cost, halfway)) counted = false;
    else if (!counted && apart(past, cost) <= ALIKE) {
      counted = true;
      found++;
    }
  }
  return found;
}

// src/model/units.ts
var DEFAULT_THRESHOLD = { amount: 5, unit: "%" };
function worseFactor({ amount, unit }, better) {
  if (unit === "x") return amount;
  return better === "lower" ? 1 + amount / 100 : 1 / Math.max(0, 1 - amount / 100);
}

// src/compare/judge.ts
var ATTEMPTS = 3;
var VISITS_OF_A_MODE = 2;
function judgeSuspect({ better, attempts }, course, level) {
  const sign = signOf(better);
  for (const current2 of attempts) {
    if (!beyond(sign * current2, level.cost, level.limit))
      return { outcome: "unsure", current: current2, reason: "not reproduced" };
    if (visits(course, sign * current2, level) >= VISITS_OF_A_MODE) {
      return { outcome: "unsure", current: current2, reason: "a slow value that the baseline also gives at times" };
    }
  }
  const current = median(attempts);
  const { costs, steps } = course;
  const freshGain = steps.at(-1) === costs.length - 1 && !beyond(sign * current, at(costs, costs.length - 2), level.limit);
  return { outcome: "worse", current, reason: freshGain ? "undoes a gain that one baseline run has shown" : "" };
}
function judgeGain({ better, attempts }, { costs }, level) {
  const sign = signOf(better);
  const best = Math.min(level.cost, at(costs, costs.length - 1));
  const plain = attempts.findIndex((value) => !beyond(best, sign * value, level.limit));
  if (plain < 0) return { outcome: "better", current: median(attempts), reason: "" };
  const refuting = at(attempts, plain);
  const current = beyond(sign * refuting, level.cost, level.limit) ? sign * level.cost : refuting;
  return { outcome: "same", current, reason: plain > 0 ? "a gain that was not reproduced" : "" };
}
function judgeOne(evidence) {
  const { better, threshold, launches, attempts } = evidence;
  const sign = signOf(better);
  const course = courseOf(evidence, NOISE_RUNS);
  const level = levelOf(course, threshold, launchNoise(launches, course.costs.length));
  const { cost, limit, noise } = level;
  const first = at(attempts, 0);
  let finding;
  if (beyond(sign * first, cost, limit)) finding = judgeSuspect(evidence, course, level);
  else if (beyond(sign * first, cost, threshold))
    finding = { outcome: "unsure", current: first, reason: "inside the noise" };
  else finding = judgeGain(evidence, course, level);
  const { outcome, reason } = finding;
  const ordinary = (outcome === "unsure" || outcome === "same") && apart(sign * first, cost) <= (noise ?? 1) ** 2;
  return { outcome, baseline: sign * cost, current: ordinary ? first : finding.current, limit, noise, reason };
}
function judge(series) {
  return series.map(judgeOne);
}
// Annotate the CommonJS export names for ESM import in node:
0 && (module.exports = {
  ATTEMPTS,
  DEFAULT_THRESHOLD,
  SHORT_HISTORY,
  judge,
  worseFactor
});
