// Real templates hold things that a strict YAML 1.2 parser refuses. They are hidden behind Unicode noncharacters while
// it parses, one for one, so that every offset stays true.

const hidden = ["{", "}", "[", "]", ",", "\n", ""];
const firstMask = 0xfdd0;
const maskOf = (text: string): string => String.fromCharCode(firstMask + hidden.indexOf(text));

export const unmask = (text: string): string =>
  text.replace(/[\uFDD0-\uFDD6]/g, (mask) => hidden[mask.charCodeAt(0) - firstMask] ?? "");

/** A placeholder may hold a string of its own. But a quote before YAML's punctuation ends the string around it. */
const placeholderPart = /[^{}\n"']|'(?! *[,:\]#])[^{}\n"']*'/.source;
const placeholder = new RegExp(
  String.raw`\$\{[\w ](?:${placeholderPart}|\$\{(?:${placeholderPart})*\})*\}|\{\{ ?[\w.$](?:${placeholderPart})*\}\}`,
  "g",
);

/** Braces and commas are syntax in YAML, but not those of a placeholder. */
export const maskPlaceholders = (yaml: string): string =>
  yaml.replace(placeholder, (found) => found.replace(/[{}[\],]/g, maskOf));

/** The indentation, dashes, key, tags and anchor before the value on a line. */
const beforeValue =
  /( *)(?:- +)*(?:(?:"[^"\n]*"|'[^'\n]*'|[^\s"'{[#][^\n]*?):(?:[ \t]+|(?=\r?\n)))?(?:[!&]\S*[ \t]+)*/y;
const flowToken = /"(?:[^"\\]|\\.)*"|'[^']*'(?:'[^']*')*|#[^\n]*|\s+|[[\]{},:]|[^\s[\]{},:]+(?: +[^\s[\]{},:#]+)*/sy;

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** Does YAML's own folding: one line break is a space, each further one stays, and an escaped one is nothing. */
function folded(scalar: string): string {
  return scalar.replace(/\\\r?\n\s*|\\.|\s+/gs, (found) => {
    const breaks = found.split("\n").length - 1;
    if (breaks === 0) return found;
    const kept = breaks === 1 && !found.startsWith("\\") ? " " : maskOf("\n").repeat(breaks - 1);
    return kept.padEnd(found.length, maskOf(""));
  });
}

/** The quoted string or bracketed collection at `from`, on one line; undefined when it never ends. */
function onOneLine(yaml: string, from: number): string | undefined {
  let line = "";
  let depth = 0;
  do {
    const token = matchAt(flowToken, yaml, from + line.length)?.[0];
    if (!token) return undefined;
    if (token === "{" || token === "[") depth += 1;
    if (token === "}" || token === "]") depth -= 1;
    line += /^["']/.test(token) ? folded(token) : /^[\s#]/.test(token) ? " ".repeat(token.length) : token;
  } while (depth > 0);
  // YAML 1.1 takes a comment right after a quote or a bracket.
  return line + " ".repeat(matchAt(/#[^\r\n]*/y, yaml, from + line.length)?.[0].length ?? 0);
}

/** CloudFormation and SAM ignore indentation inside brackets and quotes, so whatever is inside is put on one line. */
export function joinFlowLines(yaml: string): string {
  let joined = "";
  let blockIndent = Number.POSITIVE_INFINITY;
  while (joined.length < yaml.length) {
    const [prefix = "", indent = ""] = matchAt(beforeValue, yaml, joined.length) ?? [];
    const first = yaml.charAt(joined.length + prefix.length);
    const isBlockText = indent.length > blockIndent || (prefix === indent && "\r\n".includes(first));
    // The parser takes a tab anywhere before a bracket for indentation.
    joined += !isBlockText && "{[".includes(first) ? prefix.replaceAll("\t", " ") : prefix;
    if (!isBlockText) {
      blockIndent = "|>".includes(first)
        ? Math.max(indent.length - (prefix === indent ? 1 : 0), 0)
        : Number.POSITIVE_INFINITY;
      const value = first && "{[\"'".includes(first) ? onOneLine(yaml, joined.length) : "";
      if (value === undefined) return joined + yaml.slice(joined.length);
      joined += value;
    }
    joined += yaml.slice(joined.length, yaml.indexOf("\n", joined.length) + 1 || undefined);
  }
  return joined;
}
