import type { Report } from '../report.js';
import { html } from './html.js';
import { foldedList, type Section } from './section.js';

export function runnerSection({ suite: { problems = [] } }: Report): Section | undefined {
  if (problems.length === 0) return undefined;
  const body = foldedList(problems, (problem) => html`<span>${problem}</span>`);
  return { id: 'runner', title: "The project's own checks", count: problems.length, body };
}
