import { html, type Markup } from '../../report/page/html.js';

export type Point = readonly [x: number, y: number];

export interface Series {
  /** Without one, it is left out of the legend. */
  readonly name?: string;
  /** Its place in the palette. */
  readonly colour: number;
  readonly style: 'steps' | 'line' | 'dots' | 'guide';
  readonly points: readonly Point[];
}

export interface Chart {
  readonly title: string;
  readonly xLabel: string;
  readonly yLabel: string;
  readonly series: readonly Series[];
}

export const CHART_MARK = '<!-- Drawn by fossick -->';
/** Okabe and Ito's colours, which stay apart for colour-blind readers. */
const PALETTE = ['#0072b2', '#d55e00', '#009e73', '#cc79a7', '#e69f00', '#56b4e9'];
const [WIDTH, HEIGHT] = [760, 440];
const FRAME = { left: 68, right: 736, top: 76, bottom: 384 };

interface Axis {
  readonly ticks: readonly number[];
  place(value: number): number;
}

/** A plot as a file of its own: it needs no style sheet, and stays legible on a dark page. */
export function chart({ title, xLabel, yLabel, series }: Chart): string {
  const { left, right, top, bottom } = FRAME;
  const all = series.flatMap(({ points }) => points);
  const x = axisOf(all, 0, left, right);
  const y = axisOf(all, 1, bottom, top);
  const svg = html`<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${HEIGHT}" viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" font-family="system-ui, sans-serif" font-size="13" fill="#333">
<title>${title}</title>
<rect width="100%" height="100%" fill="#fff"/>
<text x="${left}" y="28" font-size="16" font-weight="600">${title}</text>
${legend(series)}
<path stroke="#e4e4e4" d="${y.ticks.map((tick) => `M${left} ${y.place(tick)}H${right}`)}"/>
<path stroke="#888" d="M${left} ${bottom}H${right}${x.ticks.map((tick) => `M${x.place(tick)} ${bottom}v5`)}"/>
<g text-anchor="end">${y.ticks.map((tick) => html`<text x="${left - 8}" y="${y.place(tick) + 4}">${tick}</text>`)}</g>
<g text-anchor="middle">${x.ticks.map((tick) => html`<text x="${x.place(tick)}" y="${bottom + 20}">${tick}</text>`)}
<text x="${(left + right) / 2}" y="${HEIGHT - 14}">${xLabel}</text>
<text transform="translate(20 ${(top + bottom) / 2}) rotate(-90)">${yLabel}</text></g>
<g fill="none" stroke-linecap="round" stroke-linejoin="round">${series.map((one) => drawn(one, x, y))}</g>
</svg>`;
  return `${CHART_MARK}\n${svg.text}\n`;
}

function colourOf({ colour, style }: Series): string {
  return style === 'guide' ? '#888' : PALETTE[colour % PALETTE.length]!;
}

function legend(series: readonly Series[]): Markup[] {
  let next = FRAME.left;
  return series.flatMap((one) => {
    if (one.name === undefined) return [];
    const at = next;
    next += 40 + 7 * one.name.length;
    return html`<path d="M${at} 52h18" stroke="${colourOf(one)}" stroke-width="3"/><text x="${at + 24}" y="56">${one.name}</text>`;
  });
}

function drawn(series: Series, x: Axis, y: Axis): Markup {
  const points = series.points.map(([across, up]) => [x.place(across), y.place(up)] as const);
  const stroke = colourOf(series);
  // Dots on the same pixel are drawn once, which bounds the size of the file.
  const dots = [...new Set(points.map(([across, up]) => `M${Math.round(across)} ${Math.round(up)}h0`))];
  if (series.style === 'dots') return html`\n<path d="${dots}" stroke="${stroke}" stroke-width="3" opacity="0.35"/>`;
  const path = points.map(([across, up], i) =>
    i > 0 && series.style === 'steps' ? `H${across}V${up}` : `${i > 0 ? 'L' : 'M'}${across} ${up}`,
  );
  if (series.style === 'guide') return html`\n<path d="${path}" stroke="${stroke}" stroke-dasharray="4 5"/>`;
  const marks = series.style === 'line' || dots.length === 1;
  return html`\n<path d="${path}" stroke="${stroke}" stroke-width="2"/>${marks && html`<path d="${dots}" stroke="#fff" stroke-width="12"/><path d="${dots}" stroke="${stroke}" stroke-width="9"/>`}`;
}

/** Spans the values with round ticks, from the pixel `from` to the pixel `to`. */
function axisOf(points: readonly Point[], coordinate: 0 | 1, from: number, to: number): Axis {
  const first = points[0]?.[coordinate] ?? 0;
  const least = points.reduce((found, point) => Math.min(found, point[coordinate]), first);
  const most = points.reduce((found, point) => Math.max(found, point[coordinate]), first);
  const span = most - least > 1e-6 ? most - least : 1;
  const power = 10 ** Math.floor(Math.log10(span / 6));
  const step = power * [1, 2, 5, 10].find((factor) => span / (factor * power) <= 7)!;
  const start = Math.floor(least / step);
  const count = Math.max(1, Math.ceil((least + span) / step - 1e-9) - start);
  return {
    ticks: Array.from({ length: count + 1 }, (_, i) => Number(((start + i) * step).toPrecision(12))),
    place: (value) => Math.round(10 * (from + ((to - from) * (value / step - start)) / count)) / 10,
  };
}
