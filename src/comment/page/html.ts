import script from 'inline:./browser/main.ts';
import style from 'inline:./style/page.css';
import { createHash } from 'node:crypto';
import type { Chart, ChartStep } from '../../model/chart.ts';
import type { Report } from '../../model/report.ts';
import { escapeCodeUnits } from '../../model/text.ts';
import { numbersOf, type PageOptions, payloadOf } from './payload.ts';

function allow(source: string): string {
  return `'sha256-${createHash('sha256').update(source).digest('base64')}'`;
}

/** With no `<` the text cannot end its element. As ASCII, the page takes one byte a character in memory. */
function inert(json: string): string {
  return escapeCodeUnits(json, /[<\u007f-\uffff]/g);
}

/** One file that needs nothing else. Users' text is only in its data, which the script never reads as markup. */
export function historyPage(report: Report, charts: Chart[], steps: ChartStep[], options: PageOptions = {}): string {
  const policy = `default-src 'none'; script-src ${allow(script)}; style-src ${allow(style)}; img-src data:; base-uri 'none'; form-action 'none'`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<link rel="icon" href="data:,">
<title>Performance history</title>
<style>${style}</style>
</head>
<body>
<p id="unscripted">This page draws its charts with JavaScript. If they do not appear, save the file and open it in a browser.</p>
<script type="application/json" id="payload">${inert(JSON.stringify(payloadOf(report, charts, steps, options)))}</script>
<script type="text/plain" id="numbers">${numbersOf(charts)}</script>
<!-- Includes uPlot, copyright Leon Sorokin, under the MIT License: https://github.com/leeoniya/uPlot/blob/master/LICENSE -->
<script>${script}</script>
</body>
</html>
`;
}
