// YAML as a tree with positions, built from the parser's events. Nothing is interpreted yet.
import {
  COLLECTION_STYLE,
  EVENT_ID,
  type Event,
  getScalarValue,
  type MappingEvent,
  parseEvents,
  SCALAR_STYLE,
  type ScalarEvent,
  type ScalarStyle,
  type SequenceEvent,
  YAMLException,
} from "js-yaml";
import { joinFlowLines, maskPlaceholders } from "./yaml-masks.ts";

/** As in the core's JSON reader. */
export const maxNesting = 512;
/** Bounds the parser's memory: it makes up to four events for each. */
const maxSeparators = 1_000_000;

export interface YamlNode {
  kind: "scalar" | "list" | "map" | "alias";
  /** UTF-16 offsets of the value, with its quotes or brackets, and without its tag or anchor. */
  from: number;
  to: number;
  /** As written, such as `!Sub`; or empty. */
  tag: string;
  tagFrom: number;
  /** Of a scalar, with its placeholders still masked. */
  text: string;
  style: ScalarStyle | undefined;
  /** A list's elements; a map's keys and values in turn; an alias's target. */
  items: YamlNode[];
}

export class YamlFault extends Error {
  readonly from: number;
  readonly to: number;

  constructor(message: string, { from, to }: { from: number; to: number }) {
    super(message);
    this.from = from;
    this.to = to;
  }
}

const noItems: YamlNode[] = [];
const blank = /(?:\s+|#.*)*/y;

/** The events say where a collection or a scalar's content starts. All other places follow from what came before. */
class TreeBuilder {
  readonly #yaml: string;
  readonly #events: Event[];
  readonly #anchors = new Map<string, YamlNode>();
  #next = 0;
  /** Where the latest value or opening ends. */
  #end = 0;

  constructor(yaml: string, events: Event[]) {
    this.#yaml = yaml;
    this.#events = events;
  }

  documents(): YamlNode[] {
    const roots: YamlNode[] = [];
    while (this.#events[this.#next++]) roots.push(...this.#items());
    return roots;
  }

  /** Up to the end of the open collection or document. */
  #items(): YamlNode[] {
    const items: YamlNode[] = [];
    for (let event = this.#events[this.#next++]; event; event = this.#events[this.#next++]) {
      if (event.type === EVENT_ID.POP || event.type === EVENT_ID.DOCUMENT) break;
      const node = event.type === EVENT_ID.ALIAS ? this.#alias(event.anchorStart, event.anchorEnd) : this.#value(event);
      this.#end = node.to;
      items.push(node);
    }
    return items;
  }

  #alias(nameFrom: number, to: number): YamlNode {
    const from = nameFrom - 1;
    const name = this.#yaml.slice(nameFrom, to);
    const target = this.#anchors.get(name);
    if (!target) throw new YamlFault(`No anchor &${name} comes before this alias.`, { from, to });
    return { kind: "alias", from, to, tag: "", tagFrom: from, text: "", style: undefined, items: [target] };
  }

  #value(event: ScalarEvent | SequenceEvent | MappingEvent): YamlNode {
    const { anchorStart, anchorEnd, tagStart: tagFrom, tagEnd } = event;
    const tag = tagFrom < 0 ? "" : this.#yaml.slice(tagFrom, tagEnd);
    const node: YamlNode = { kind: "scalar", from: 0, to: 0, tag, tagFrom, text: "", style: undefined, items: noItems };
    if (anchorStart >= 0) this.#anchors.set(this.#yaml.slice(anchorStart, anchorEnd), node);
    this.#end = Math.max(this.#end, anchorEnd, tagEnd);
    if (event.type === EVENT_ID.SCALAR) this.#fillScalar(node, event);
    else this.#fillCollection(node, event);
    return node;
  }

  #fillScalar(node: YamlNode, event: ScalarEvent): void {
    const { style, valueStart, valueEnd } = event;
    node.style = style;
    node.text = getScalarValue(this.#yaml, event);
    if (valueStart < 0) {
      node.from = node.to = this.#after(":-");
    } else if (style === SCALAR_STYLE.LITERAL_BLOCK || style === SCALAR_STYLE.FOLDED_BLOCK) {
      const header = this.#yaml.slice(this.#end, valueStart).replace(/#.*/g, (comment) => " ".repeat(comment.length));
      node.from = this.#end + header.search(/[|>]/);
      node.to = node.from + this.#yaml.slice(node.from, valueEnd).trimEnd().length;
    } else {
      const quote = style === SCALAR_STYLE.PLAIN ? 0 : 1;
      node.from = valueStart - quote;
      node.to = valueEnd + quote;
    }
  }

  #fillCollection(node: YamlNode, { type, start, style }: SequenceEvent | MappingEvent): void {
    node.kind = type === EVENT_ID.MAPPING ? "map" : "list";
    // The map in `[a: 1]` has none.
    const hasBrackets = style === COLLECTION_STYLE.FLOW && this.#yaml[start] === (node.kind === "map" ? "{" : "[");
    node.from = start;
    this.#end = hasBrackets ? start + 1 : start;
    node.items = this.#items();
    if (hasBrackets) this.#end = this.#after(",");
    node.to = hasBrackets ? this.#after("]}") : this.#end;
  }

  /** The place after one of `marks`, if only spaces and comments come before it. */
  #after(marks: string): number {
    blank.lastIndex = this.#end;
    blank.test(this.#yaml);
    return marks.includes(this.#yaml[blank.lastIndex] ?? " ") ? blank.lastIndex + 1 : this.#end;
  }
}

/** `before` and `rest` are the two parts of the line at the fault. The parser's reasons speak of its grammar. */
function explain(reason: string, before: string, rest: string): string {
  if (reason.startsWith("nesting")) return "The YAML nests too deep to be read.";
  if (/^\{?%/.test(rest)) return "YAML reads a bare {% as the start of a map. Put the expression in quotes.";
  if (/^ *\t/.test(before + rest)) return "Tabs cannot indent YAML. Use spaces.";
  // Indentation between brackets and quotes has been mended by now, if they end.
  if (/^deficient|^unexpected end/.test(reason)) return "A bracket or a quote that opens above is never closed.";
  if (reason.includes("multiline key")) return "The YAML line above this one needs a colon and a space after its key.";
  if (!/^bad indentation|^end of the stream/.test(reason)) return `The YAML cannot be read here: ${reason}.`;
  if (!before.trim()) return "This YAML line does not line up with the entries around it. Correct its indentation.";
  return "The YAML cannot be read here. Put the whole value in quotes, or indent this line like the entries around it.";
}

function faultOf({ reason, mark }: YAMLException, yaml: string): YamlFault {
  const at = Math.min(mark?.position ?? 0, yaml.length);
  const before = yaml.slice(yaml.slice(0, at).lastIndexOf("\n") + 1, at);
  const rest = /^.*/.exec(yaml.slice(at))?.[0] ?? "";
  return new YamlFault(explain(reason, before, rest), { from: rest ? at : at - before.length, to: at + rest.length });
}

function refuseUnreadable(yaml: string): void {
  // Web pages give these in place of spaces. YAML takes them for text, and would misread the structure.
  const odd = yaml.includes("\u00A0") && /^( ?| *\w+:)\u00A0/m.exec(yaml);
  if (odd) {
    const place = { from: odd.index, to: odd.index + odd[0].length };
    throw new YamlFault("YAML needs plain spaces here, not non-breaking ones.", place);
  }
  if (yaml.length > maxSeparators && yaml.split(/[,:[{]|[-?]\s/, maxSeparators + 2).length > maxSeparators + 1) {
    throw new YamlFault(
      "The YAML has more than 1,000,000 colons, commas, dashes and brackets, which is more than flowquota reads. Use JSON.",
      { from: 0, to: 0 },
    );
  }
}

function parse(yaml: string): YamlNode[] {
  // Besides the collections, the parser counts the innermost value, and its look-ahead for a key.
  return new TreeBuilder(yaml, parseEvents(yaml, { maxDepth: maxNesting + 2 })).documents();
}

/** The root of each document. Throws a YamlFault. */
export function readYaml(yaml: string): YamlNode[] {
  refuseUnreadable(yaml);
  const masked = maskPlaceholders(yaml);
  try {
    return parse(masked);
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
  }
  try {
    return parse(joinFlowLines(masked));
  } catch (error) {
    throw error instanceof YAMLException ? faultOf(error, yaml) : error;
  }
}
