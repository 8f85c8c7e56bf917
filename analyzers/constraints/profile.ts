import { meanOf } from '../../engine/mean.js';
import type { Facts } from '../../engine/model/facts.js';
import type { SourceFile } from '../../engine/model/source.js';
import { type FunctionNode, isFunction } from '../../engine/syntax/nodes.js';
import { attempt } from '../attempt.js';
import { readSubject } from '../subject.js';
import { nameOf } from '../syntax/tree.js';
import { flowGraphOf } from './build-graph.js';
import { type Classify, createClassifier } from './elements.js';
import { countMetrics, type Metric, type Metrics, metricsBy } from './metrics.js';
import { coveringPaths } from './paths.js';
import { PathState } from './substitute.js';
import { type ProfileSummary, summarise } from './summary.js';

/** What makes a package's branches hard to reach, after CP4SE. Plain data. */
export interface ConstraintProfile {
  readonly functions: readonly FunctionProfile[];
  readonly summary: ProfileSummary;
}

export interface FunctionProfile extends Shape {
  readonly file: string;
  readonly offset: number;
  readonly line: number | undefined;
  readonly name: string;
}

interface Shape {
  /** The line on which each block starts. Block 0 is the entry. */
  readonly blocks: readonly (number | undefined)[];
  /** A condition is as written, without substitution. */
  readonly edges: readonly { readonly from: number; readonly to: number; readonly condition?: string }[];
  readonly loops: number;
  readonly innerLoops: number;
  /** How many paths cover all edges. `paths` has fewer if they were cut. */
  readonly pathCount: number;
  readonly paths: readonly PathProfile[];
  /** The means over `paths`. */
  readonly metrics: Metrics;
  /** Which bounds were hit: too many or too long paths, a value too long to substitute, or code nested too deep. */
  readonly cut: readonly ('paths' | 'substitution' | 'graph')[];
}

export interface PathProfile {
  readonly blocks: readonly number[];
  /** With assignments substituted. All must hold. */
  readonly constraints: readonly string[];
  readonly metrics: Metrics;
}

export const MAX_PATHS = 200;
/** The steps and guards that are evaluated for one function, after which no further path is started. */
const MAX_WORK = 20_000;

const UNREADABLE: Shape = {
  blocks: [],
  edges: [],
  loops: 0,
  innerLoops: 0,
  pathCount: 0,
  paths: [],
  metrics: countMetrics([]),
  cut: ['graph'],
};

export function profileConstraints(files: readonly SourceFile[], facts: Facts): ConstraintProfile {
  const subject = readSubject(files);
  const known = new Map(facts.functions.map((item) => [`${item.offset} ${item.file}`, item]));
  const classify = createClassifier(subject, ({ node, file }) => known.get(`${node.start} ${file.path}`));
  const functions = subject.routines.flatMap(({ node, file }): FunctionProfile[] => {
    if (!isFunction(node)) return [];
    const shape = attempt(() => shapeOf(node, file, classify), UNREADABLE);
    return [{ file: file.path, offset: node.start, line: file.locate(node.start)?.line, name: nameOf(node), ...shape }];
  });
  return { functions, summary: summarise(functions) };
}

function shapeOf(node: FunctionNode, file: SourceFile, classify: Classify): Shape {
  const graph = flowGraphOf(node);
  const covering = coveringPaths(graph, MAX_PATHS);
  const cut = new Set<Shape['cut'][number]>();
  const paths: PathProfile[] = [];
  let work = 0;
  for (const edges of covering.paths) {
    if (work > MAX_WORK) break;
    const state = new PathState(classify);
    const constraints: string[] = [];
    const marks: Metric[] = [];
    let block = graph.blocks[0]!;
    for (const { to, guard } of edges) {
      work += block.steps.length + 1;
      for (const step of block.steps) state.apply(step);
      block = to;
      if (!guard) continue;
      const term = state.constraintOf(guard);
      constraints.push(term.text);
      marks.push('constraints', ...term.marks);
    }
    if (state.cut) cut.add('substitution');
    paths.push({ blocks: [0, ...edges.map(({ to }) => to.id)], constraints, metrics: countMetrics(marks) });
  }
  if (paths.length < covering.total) cut.add('paths');

  const written = new PathState(classify);
  return {
    blocks: graph.blocks.map(({ offset }) => file.locate(offset)?.line),
    edges: graph.blocks.flatMap(({ id, edges }) =>
      edges.map(({ to, guard }) => ({
        from: id,
        to: to.id,
        ...(guard && { condition: written.constraintOf(guard).text }),
      })),
    ),
    loops: graph.loops,
    innerLoops: graph.innerLoops,
    pathCount: covering.total,
    paths,
    metrics: metricsBy((metric) => meanOf(paths.map(({ metrics }) => metrics[metric]))),
    cut: [...cut],
  };
}
