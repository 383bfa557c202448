import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { historyCsv } from '../../src/comment/csv.ts';
import { project } from '../support/cli.ts';

const CONFIG = { suites: { decode: { run: 'cat result.json' } } };

test('report --csv has every recorded value as stored, with formulas disarmed and negative numbers intact', async () => {
  const here = project({ '.github/perf-regression.yml': CONFIG });
  for (const value of [41.2346, 41.3, 41.1]) {
    const metrics = { ttft_ms: { value }, '@score': { value: -value } };
    here.write({ 'result.json': { benchmark: '=HYPERLINK("x"), naïve', params: { layers: -1 }, metrics } });
    expect((await here.cli(['run', '--save', '--store', 'store', '--hardware', 'H100'])).code).toBe(0);
  }
  expect((await here.cli(['report', '--store', 'store', '--csv', 'out.csv'])).code).toBe(0);

  const lines = parse(here.read('out.csv'), { columns: true });
  expect(lines.filter(({ metric }) => metric === 'ttft_ms').map(({ run, value }) => [run, value])).toEqual([
    ['history', '41.2346'],
    ['history', '41.3'],
    ['current', '41.1'],
  ]);
  expect(lines.find(({ metric }) => metric === "'@score")).toMatchObject({
    suite: 'decode',
    benchmark: `'=HYPERLINK("x"), naïve`,
    'params.layers': '-1',
    hardware: 'H100',
    value: '-41.2346',
  });
});

function chart(name, params = {}) {
  const names = { suite: name, benchmark: name, hardware: name, metric: name, unit: name, params };
  const row = {
    ...names,
    better: 'lower',
    status: 'improved',
    baseline: 2,
    current: 1,
    change: -50,
    limit: 5,
    noise: null,
  };
  const runs = ['a', 'b'].map((id) => ({ id, commit: name, time: '2026-01-05T09:00:00Z', machine: {} }));
  return { row, runs, values: [null, 2], steps: ['b'] };
}

test('gaps, steps and the verdict have their columns, and an axis is empty where a series lacks it', () => {
  const text = historyCsv([chart('x', { constructor: 8 }), chart('y')], { commit: 'c', time: 't' });
  expect(text.split('\r\n')).toEqual([
    'suite,benchmark,params.constructor,hardware,metric,unit,better,run,commit,time,value,step,status,baseline,change,limit,noise',
    'x,x,8,x,x,x,lower,history,x,2026-01-05T09:00:00Z,,false,,,,,',
    'x,x,8,x,x,x,lower,history,x,2026-01-05T09:00:00Z,2,true,,,,,',
    'x,x,8,x,x,x,lower,current,c,t,1,,improved,2,-50,5,',
    'y,y,,y,y,y,lower,history,y,2026-01-05T09:00:00Z,,false,,,,,',
    'y,y,,y,y,y,lower,history,y,2026-01-05T09:00:00Z,2,true,,,,,',
    'y,y,,y,y,y,lower,current,c,t,1,,improved,2,-50,5,',
    '',
  ]);
});

test('no name starts a formula, whether a spreadsheet splits at commas, semicolons or tabs', () => {
  const names = fc.string({ unit: fc.constantFrom(...'=+-@＝ \t\r\n",;a1'), maxLength: 6 });
  const property = fc.property(names, (name) => {
    const text = historyCsv([chart(name, { [name]: name })]);
    const lines = parse(text);
    expect(lines[1][0].replaceAll("'", '')).toBe(name);
    const cells = [...lines.flat().filter((cell) => Number.isNaN(Number(cell))), ...text.split(/[;\t\r\n]/)];
    expect(cells.filter((cell) => /^[ "]*[=+\-@＝]/.test(cell) && !/^-1+,/.test(cell))).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
