// Places boxes in layers, and routes the arrows around them. ELK does that, in a worker.
import ELK, { type ElkExtendedEdge, type ElkNode } from "elkjs/lib/elk-api";
import { element } from "../widgets/dom";

export interface Arrow {
  /** Indices of boxes. */
  from: number;
  to: number;
  label?: string;
}

export interface Drawing {
  element: HTMLElement;
  width: number;
  height: number;
  /** One for each arrow. */
  lines: SVGElement[];
}

let engine: InstanceType<typeof ELK> | undefined;

function svg(tag: string, attributes: Record<string, string | number>, ...children: Node[]): SVGElement {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

function drawLine({ sections = [] }: ElkExtendedEdge): SVGElement {
  const points = sections.flatMap(({ startPoint, bendPoints = [], endPoint }) => [startPoint, ...bendPoints, endPoint]);
  const [before = { x: 0, y: 0 }, tip = before] = points.slice(-2);
  const degrees = (Math.atan2(tip.y - before.y, tip.x - before.x) * 180) / Math.PI;
  return svg(
    "g",
    { class: "arrow" },
    svg("polyline", { points: points.map(({ x, y }) => `${x},${y}`).join(" ") }),
    svg("path", { d: "M0,0 L-8,-4 L-8,4 Z", transform: `translate(${tip.x},${tip.y}) rotate(${degrees})` }),
  );
}

function place(node: HTMLElement | undefined, { x = 0, y = 0 }: { x?: number; y?: number } = {}): void {
  if (node) Object.assign(node.style, { left: `${x}px`, top: `${y}px` });
}

export interface LayoutOptions {
  direction: "RIGHT" | "DOWN";
  /** Arrows meet the sides of a box only at its heading, and so seem to mean none of its other lines. */
  headingHeight?: number;
}

export async function layOut(
  boxes: HTMLElement[],
  arrows: Arrow[],
  { direction, headingHeight }: LayoutOptions,
): Promise<Drawing> {
  const labels = arrows.map(({ label }) => (label ? element("span", "arrow-label", label) : undefined));
  const drawing = element("div", "drawing measured", boxes, labels);
  document.body.append(drawing);
  const sizeOf = ({ offsetWidth, offsetHeight }: HTMLElement): { width: number; height: number } => ({
    width: offsetWidth,
    height: offsetHeight,
  });
  // Arrows that leave a box may share their way. Those that come in may not, or one could not tell whence.
  const portsOf = ({ offsetWidth }: HTMLElement, index: number): Partial<ElkNode> => {
    if (!headingHeight) return {};
    const incoming = [...arrows.keys()].filter((arrow) => arrows[arrow]?.to === index);
    const ports = incoming.map((arrow, place) => ({
      id: `in${arrow}`,
      x: 0,
      y: (headingHeight * (place + 0.5)) / incoming.length,
      layoutOptions: { "elk.port.side": "WEST" },
    }));
    ports.push({ id: `out${index}`, x: offsetWidth, y: headingHeight / 2, layoutOptions: { "elk.port.side": "EAST" } });
    return { ports, layoutOptions: { "elk.portConstraints": "FIXED_POS" } };
  };
  const graph: ElkNode = {
    id: "graph",
    layoutOptions: {
      "elk.algorithm": "layered",
      "elk.direction": direction,
      "elk.edgeRouting": "ORTHOGONAL",
      "elk.padding": "[top=16,left=16,bottom=16,right=16]",
      "elk.spacing.nodeNode": "24",
      "elk.spacing.edgeNode": "14",
      "elk.layered.spacing.nodeNodeBetweenLayers": labels.some(Boolean) ? "22" : "56",
      "elk.layered.spacing.edgeNodeBetweenLayers": "14",
      "elk.layered.considerModelOrder.strategy": "NODES_AND_EDGES",
      "elk.layered.nodePlacement.bk.fixedAlignment": "BALANCED",
    },
    children: boxes.map((box, index) => ({ id: `box${index}`, ...sizeOf(box), ...portsOf(box, index) })),
    edges: arrows.map(({ from, to, label: text }, index) => {
      const label = labels[index];
      return {
        id: `arrow${index}`,
        sources: [`${headingHeight ? "out" : "box"}${from}`],
        targets: [headingHeight ? `in${index}` : `box${to}`],
        labels: label ? [{ text, ...sizeOf(label) }] : [],
      };
    }),
  };
  drawing.remove();
  drawing.classList.remove("measured");

  engine ??= new ELK({ workerUrl: "layout.js" });
  const { children = [], edges = [], width = 0, height = 0 } = await engine.layout(graph);
  for (const [index, child] of children.entries()) place(boxes[index], child);
  for (const [index, edge] of edges.entries()) place(labels[index], edge.labels?.[0]);
  const lines = edges.map(drawLine);
  drawing.prepend(svg("svg", { width, height, "aria-hidden": "true" }, ...lines));
  return { element: drawing, width, height, lines };
}
