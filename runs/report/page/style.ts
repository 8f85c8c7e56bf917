export const STYLE = `
:root {
  color-scheme: light dark;
  --page: #faf9f6; --panel: #fff; --sunk: #f4f2ed; --rule: #e2ded5; --ink: #201e1a; --quiet: #68635a;
  --accent: #8f5a00; --link: #155bb0; --good: #1a7338; --fair: #8f5a00; --poor: #b8252b; --mutant: #7139b8;
  --good-wash: #e0f3e4; --poor-wash: #fde2e0; --target: #fff0bf;
  --mono: ui-monospace, "SF Mono", "Cascadia Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace;
  --gutter: 7ch;
  scroll-padding-top: 4rem;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #151412; --panel: #1d1c19; --sunk: #262420; --rule: #38352f; --ink: #ece8df; --quiet: #a8a295;
    --accent: #e9b44c; --link: #85b8ff; --good: #6fcf8d; --fair: #e9b44c; --poor: #ff9089; --mutant: #c9a5ff;
    --good-wash: #1a3323; --poor-wash: #4a2220; --target: #413614;
  }
}
* { box-sizing: border-box; }
body {
  max-width: 70rem; margin: 0 auto; padding: 0 clamp(.75rem, 4vw, 2rem) 6rem; overflow-wrap: anywhere;
  background: var(--page); color: var(--ink); font: 1rem/1.5 system-ui, sans-serif;
}
h1, h2, h3, p, dl, dd, pre, figure { margin: 0; }
h1 { font-size: 2.25rem; line-height: 1.2; letter-spacing: -.02em; }
h2 { font-size: 1.3rem; margin-bottom: .75rem; }
h3 { font-size: 1.05rem; }
section { margin-top: 2.5rem; }
section > p { margin: .75rem 0; }
section > p > code { display: inline-block; }
a { color: var(--link); text-underline-offset: .2em; }
code, pre { font-family: var(--mono); font-size: .875em; tab-size: 2; }
pre { padding: .75rem 1rem; border-radius: 6px; background: var(--sunk); white-space: pre-wrap; }
pre code { font-size: 1em; }
mark { background: var(--poor-wash); color: inherit; }
summary { cursor: pointer; }
:focus-visible { outline: 2px solid var(--link); outline-offset: -2px; border-radius: 4px; }
.quiet { color: var(--quiet); font-size: .9rem; }
.good { color: var(--good); } .fair { color: var(--fair); } .poor { color: var(--poor); }
.spoken { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }
.command { user-select: all; color: var(--ink); }
.count, .tag {
  padding: .1em .6em; border-radius: 1em; background: var(--sunk); font-size: .8rem; font-weight: 500;
  box-shadow: inset 0 0 0 1px var(--rule);
}
h2 .count { vertical-align: .2em; }
.tag.poor { background: var(--poor-wash); box-shadow: none; }
i { font-style: normal; }
.k { color: var(--mutant); } .s { color: var(--good); } .n { color: var(--link); } .c { color: var(--quiet); }

.top { padding: 2rem 0 1rem; }
.brand { color: var(--accent); font-weight: 700; letter-spacing: .04em; }
.verdict { margin: .25rem 0; font-size: 1.25rem; }
.figures { display: grid; grid-template-columns: repeat(4, 1fr); gap: .75rem; margin-top: 1.25rem; }
.figures div, .card, .files, .plot, section > .rows, section > .more > .rows {
  border: 1px solid var(--rule); border-radius: 10px; background: var(--panel);
}
.figures div { padding: .75rem 1rem; }
.figures dt { color: var(--quiet); font-size: .9rem; }
.figures strong { font-size: 1.75rem; letter-spacing: -.02em; }
.meter { display: block; height: 5px; margin: .25rem 0; border-radius: 3px; background: var(--rule); overflow: hidden; }
.meter span { display: block; height: 100%; background: currentColor; }

nav {
  position: sticky; top: 0; z-index: 2; display: flex; height: 3rem; align-items: center; overflow-x: auto;
  border-bottom: 1px solid var(--rule); background: var(--page); white-space: nowrap; scrollbar-width: thin;
}
nav a { padding: .4rem .55rem; border-radius: 6px; color: var(--ink); font-size: .85rem; text-decoration: none; }
nav a:hover { background: var(--sunk); }
nav .count { padding: 0; background: none; box-shadow: none; color: var(--quiet); }

.rows { margin: 0; padding: 0; list-style: none; }
section > table + .rows, section > .rows + .rows { margin-top: 1rem; }
.rows > li { display: grid; grid-template-columns: 1fr 2fr; gap: .1rem 1.5rem; padding: .55rem 1rem; align-items: baseline; }
.rows > li + li { border-top: 1px solid var(--rule); }
.cards > .rows > li, .cards > .more > .rows > li { display: block; padding: 0 0 .75rem; border: 0; }
.card .rows > li { padding-inline: 0; }
.advice { display: block; }
.names code { margin-right: .5em; }
.more > summary { width: fit-content; padding: .5rem .25rem; color: var(--link); font-size: .9rem; }
.card { display: grid; gap: .75rem; padding: 1rem 1.25rem; }
.card header { display: flex; flex-wrap: wrap; gap: .25rem .75rem; align-items: baseline; }
.card header .quiet { margin-left: auto; }
.card dl { display: grid; grid-template-columns: 5rem 1fr; gap: .2rem .5rem; font-size: .95rem; }
.card dt { color: var(--quiet); }
.card dd { white-space: pre-wrap; }
.excerpt { margin-left: .5em; color: var(--quiet); }
table { border-collapse: collapse; font-size: .9rem; font-variant-numeric: tabular-nums; }
th, td { padding: .3rem .75rem; border-bottom: 1px solid var(--rule); text-align: right; }
:is(th, td):first-child { text-align: left; }

.board { position: relative; overflow-x: auto; border: 1px solid var(--rule); border-radius: 10px; background: var(--panel); }
.board table { width: 100%; white-space: nowrap; }
.board :is(th, td) { padding-block: .5rem; vertical-align: top; }
.board thead th { color: var(--quiet); font-weight: 500; }
.board tfoot { background: var(--sunk); font-weight: 600; }
.board table > :last-child tr:last-child > * { border: 0; }
.board small { display: block; color: var(--quiet); font-weight: 400; }
.board .words { text-align: left; }

.plot { display: grid; grid-template-columns: auto 1fr; gap: 0 .6rem; padding: 1rem 1.25rem; }
.plot figcaption { grid-column: span 2; margin-bottom: 1rem; font-size: .95rem; }
.plot svg { width: 100%; height: 11rem; overflow: visible; }
.plot path { fill: none; vector-effect: non-scaling-stroke; }
.plot .grid { stroke: var(--rule); }
.plot .area { fill: var(--accent); opacity: .12; }
.plot .curve { stroke: var(--accent); stroke-width: 2; stroke-linejoin: round; }
.x, .y { display: flex; justify-content: space-between; color: var(--quiet); font-size: .75rem; white-space: nowrap; }
.x { grid-column: 2; margin-top: .4rem; }
.y { flex-direction: column; line-height: 0; text-align: right; }

.files { overflow: clip; }
.columns, .file > summary { display: flex; gap: 1.25rem; align-items: center; padding: .5rem 1rem; }
.columns { color: var(--quiet); font-size: .8rem; }
.columns > *, .cell { flex: 0 0 7.5rem; text-align: right; }
.columns > :first-child, .file > summary > code { flex: 1; text-align: left; }
.files > .more { border-top: 1px solid var(--rule); }
.files > .more > summary { padding-inline: 1rem; }
.file:not(:first-child) { border-top: 1px solid var(--rule); }
.file > summary { background: var(--panel); list-style: none; }
.file > summary:hover { background: var(--sunk); }
.file > summary > code::before { content: "▸ " / ""; color: var(--quiet); }
.file[open] > summary { position: sticky; top: 3rem; z-index: 1; border-bottom: 1px solid var(--rule); background: var(--sunk); }
.file[open] > summary > code::before { content: "▾ " / ""; }
.cell { position: relative; display: flex; gap: .5rem; align-items: center; justify-content: end; font-size: .875rem; white-space: nowrap; }
.cell .meter { flex: 0 0 3.75rem; margin-right: auto; }
.absent { padding: .75rem 1rem; }

.listing { font: .8rem/1.25rem var(--mono); }
.block:not(:last-child) { content-visibility: auto; contain-intrinsic-size: auto 125rem; }
.listing p { display: flex; scroll-margin-top: 20vh; }
.listing p:target { background: var(--target); }
.listing p > :first-child {
  flex: 0 0 var(--gutter); padding-right: 1ch; color: var(--quiet); font-weight: 400; text-align: right;
  text-decoration: none; user-select: none;
}
.listing code { font-size: 1em; }
.listing p > code { min-width: 0; padding: 0 1ch; white-space: pre-wrap; }
.listing p > .hit, .key.hit { background: var(--good-wash); color: var(--good); }
.listing p > a:hover { text-decoration: underline; }
.listing p > .miss, .key.miss { background: var(--poor-wash); color: var(--poor); text-decoration: line-through; }
.key { padding: .1em .5em; font: .8rem var(--mono); }
.note {
  margin: .15rem 1ch .15rem calc(var(--gutter) + 2ch); padding: .1rem .6rem; border-left: 2px solid var(--rule);
  background: var(--sunk); color: var(--quiet); font-family: system-ui, sans-serif;
}
.note strong { margin-right: .4em; font-weight: 600; }
.branch code { margin-right: .6em; }
.note code { color: var(--ink); }
.branch { border-color: var(--poor); } .branch strong { color: var(--poor); }
.mutant { border-color: var(--mutant); } .mutant strong { color: var(--mutant); }

@media (max-width: 44rem) {
  :root { --gutter: 6ch; }
  .figures { grid-template-columns: 1fr 1fr; }
  .rows > li { grid-template-columns: 1fr; }
  .card, .plot { padding: .75rem; }
  .card dl { grid-template-columns: 1fr; gap: 0; }
  .card dd { margin-bottom: .4rem; }
  .card header .quiet { margin-left: 0; }
  .excerpt { display: block; margin: 0; }
  .columns, .file > summary { gap: .25rem; padding-inline: .6rem; }
  .columns { font-size: .65rem; }
  .columns > *, .cell { flex-basis: 3.9rem; }
  .cell .meter { display: none; }
}
`;
