import { type AST, RegExpParser } from "@eslint-community/regexpp";

/** A regular expression, as a search goes through it. The platform still says what each single atom matches. */
export type Part =
  | { kind: "character"; accepts: (code: number) => boolean }
  | { kind: "assertion"; pattern: RegExp }
  | { kind: "choice"; options: Part[][]; group?: Group | undefined }
  | { kind: "repeat"; body: Part; least: number; most: number; isLazy: boolean; groups: Group[] }
  | { kind: "lookaround"; body: Part; isNegative: boolean; isBehind: boolean }
  | { kind: "reference"; groups: Group[]; ignoresCase: boolean };

export type Group = AST.CapturingGroup;

function characterOf(source: string, flags: string): Part {
  const pattern = new RegExp(source, flags);
  const known: boolean[] = [];
  return { kind: "character", accepts: (code) => (known[code] ??= pattern.test(String.fromCharCode(code))) };
}

function flagsWithin({ modifiers }: AST.Group, flags: string): string {
  const wanted = new Set(flags + (modifiers?.add.raw ?? ""));
  return [...wanted].filter((flag) => !modifiers?.remove?.raw.includes(flag)).join("");
}

/** Adds the capturing groups that it meets to `groups`. */
function partOf(node: AST.Pattern | AST.Element, flags: string, groups: Group[]): Part {
  const choice = ({ alternatives }: { alternatives: AST.Alternative[] }, within = flags, group?: Group): Part => ({
    kind: "choice",
    options: alternatives.map(({ elements }) => elements.map((element) => partOf(element, within, groups))),
    group,
  });
  switch (node.type) {
    case "Pattern":
      return choice(node);
    case "Group":
      return choice(node, flagsWithin(node, flags));
    case "CapturingGroup":
      groups.push(node);
      return choice(node, flags, node);
    case "Quantifier": {
      const earlier = groups.length;
      const body = partOf(node.element, flags, groups);
      const { min: least, max: most, greedy } = node;
      return { kind: "repeat", body, least, most, isLazy: !greedy, groups: groups.slice(earlier) };
    }
    case "Assertion":
      return "alternatives" in node
        ? { kind: "lookaround", body: choice(node), isNegative: node.negate, isBehind: node.kind === "lookbehind" }
        : { kind: "assertion", pattern: new RegExp(node.raw, `${flags}y`) };
    case "Backreference":
      return { kind: "reference", groups: [node.resolved].flat(), ignoresCase: flags.includes("i") };
    case "Character":
      return characterOf(`\\u${node.value.toString(16).padStart(4, "0")}`, flags);
    default:
      return characterOf(node.raw, flags);
  }
}

const parsed = new WeakMap<RegExp, Part>();

/** Neither JSONata nor JSONPath has a flag for Unicode mode, so a character is one UTF-16 unit. */
export function partsOf(pattern: RegExp): Part {
  const { source, flags } = pattern;
  const whole = parsed.get(pattern) ?? partOf(new RegExpParser().parsePattern(source), flags.replace(/[gy]/g, ""), []);
  parsed.set(pattern, whole);
  return whole;
}
