// Turns YAML into JSON and a position map, in the format that core/document/yaml.hpp describes. What the values mean
// is the core's business.
import { SCALAR_STYLE } from "js-yaml";
import { unmask } from "./yaml-masks.ts";
import { alignScalar, MappedJson } from "./yaml-positions.ts";
import { maxNesting, readYaml, YamlFault, type YamlNode } from "./yaml-tree.ts";

/** How many characters and values aliases may add to the text, all told. */
const maxAliasGrowth = 4_000_000;

const jsonNumber = /^-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?$/;
const yamlNumber = /^([-+]?(\.\d+|\d+(\.\d*)?)([eE][-+]?\d+)?|0o[0-7]+|0x[\da-fA-F]+)$/;
const yamlWords = new Map([
  ...["", "~", "null", "Null", "NULL"].map((word) => [word, "null"] as const),
  ...["true", "True", "TRUE", "false", "False", "FALSE"].map((word) => [word, word.toLowerCase()] as const),
]);

type Field = [key: YamlNode, value: YamlNode];

const targetOf = (node: YamlNode): YamlNode => (node.kind === "alias" ? (node.items[0] ?? node) : node);
const nameOf = ([key]: Field): string => targetOf(key).text;

/** What `<<` can merge: a map, or a list of nothing else. */
function mapsIn(value: YamlNode): YamlNode[] | undefined {
  const maps = value.kind === "list" ? value.items.map(targetOf) : [value];
  return maps.every(({ kind }) => kind === "map") ? maps : undefined;
}

/** The JSON of a scalar that is not text. Leading zeros stay text: they are far more often an id than octal. */
function literalOf({ text, style, tag }: YamlNode): string | undefined {
  if (tag ? !/^!!(int|float|bool|null)$/.test(tag) : style !== SCALAR_STYLE.PLAIN) return undefined;
  if (text === "" || text.charAt(0) > "9") return yamlWords.get(text);
  if (/^[1-9]\d*(_\d+)+$/.test(text)) return text.replaceAll("_", "");
  if (!yamlNumber.test(text) || !Number.isFinite(Number(text)) || /^0\d+$/.test(text)) return undefined;
  return jsonNumber.test(text) ? text : String(Number(text));
}

function checkDepth(node: YamlNode, depth: number): void {
  if (depth >= maxNesting)
    throw new YamlFault(`The YAML nests more than ${maxNesting} deep here, or an alias contains itself.`, node);
}

class Converter {
  readonly #yaml: string;
  readonly #json: MappedJson;
  #aliasDepth = 0;
  #aliasGrowth = 0;

  constructor(yaml: string, json: MappedJson) {
    this.#yaml = yaml;
    this.#json = json;
  }

  write(node: YamlNode, depth: number): void {
    checkDepth(node, depth);
    if (this.#aliasDepth > 0) this.#grow(node, 4 + node.text.length);
    if (node.kind === "alias") {
      this.#writeRepeated(targetOf(node), depth + 1);
    } else if (node.tag && /^![^!<]/.test(node.tag)) {
      const key = JSON.stringify(node.tag === "!Ref" ? "Ref" : `Fn::${node.tag.slice(1)}`);
      this.#json.add(`{${key}:`, node.tagFrom, node.tagFrom);
      this.#writeUntagged(node, depth + 1);
      this.#json.addBracket("}", node.to);
    } else {
      this.#writeUntagged(node, depth);
    }
  }

  #grow(node: YamlNode, amount: number): void {
    this.#aliasGrowth += amount;
    if (this.#aliasGrowth <= maxAliasGrowth) return;
    throw new YamlFault(
      "The aliases expand to more than 4,000,000 characters, which is more than flowquota reads.",
      node,
    );
  }

  #writeRepeated(node: YamlNode, depth: number): void {
    this.#aliasDepth += 1;
    this.write(node, depth);
    this.#aliasDepth -= 1;
  }

  #writeUntagged(node: YamlNode, depth: number): void {
    if (node.kind === "scalar") {
      this.#writeScalar(node);
    } else if (node.kind === "map") {
      this.#json.addBracket("{", node.from);
      this.#writeFields(node, depth);
      this.#json.addBracket("}", node.to);
    } else {
      this.#json.addBracket("[", node.from);
      for (const item of node.items) {
        if (item !== node.items[0]) this.#json.punctuate(",");
        this.write(item, depth + 1);
      }
      this.#json.addBracket("]", node.to);
    }
  }

  #writeFields(map: YamlNode, depth: number): void {
    const { fields, own } = this.#fieldsOf(map, depth);
    fields.forEach((field, index) => {
      if (index > 0) this.#json.punctuate(",");
      if (this.#aliasDepth > 0 || index >= own) this.#grow(map, nameOf(field).length);
      this.#json.addString(nameOf(field), field[0].from, field[0].to);
      this.#json.punctuate(":");
      if (index < own) this.write(field[1], depth + 1);
      else this.#writeRepeated(field[1], depth + 1);
    });
  }

  /** The map's `own` fields come first. Those that `<<` merges in give way to them, and to an earlier merge. */
  #fieldsOf(map: YamlNode, depth: number): { fields: Field[]; own: number } {
    checkDepth(map, depth);
    const fields: Field[] = [];
    const bases: YamlNode[] = [];
    for (let index = 0; index < map.items.length; index += 2) {
      const field = [map.items[index], map.items[index + 1]] as Field;
      const merged = field[0].text === "<<" ? mapsIn(targetOf(field[1])) : undefined;
      if (merged) for (const base of merged) bases.push(base);
      else fields.push(field);
    }
    const own = fields.length;
    if (bases.length === 0) return { fields, own };
    const taken = new Set(fields.map(nameOf));
    for (const base of bases) {
      const inherited = this.#fieldsOf(base, depth + 1).fields;
      this.#grow(map, 4 * (1 + inherited.length));
      for (const field of inherited) if (!taken.has(nameOf(field)) && taken.add(nameOf(field))) fields.push(field);
    }
    return { fields, own };
  }

  #writeScalar(scalar: YamlNode): void {
    const { text, from, to, style } = scalar;
    const literal = literalOf(scalar);
    if (literal) {
      this.#json.add(literal, from, to);
    } else if (!/["\n]/.test(text)) {
      this.#json.addString(text, from, to);
    } else {
      // It may hold a definition, whose own values need positions.
      this.#json.add('"', from, from);
      alignScalar(unmask(text), this.#yaml, from, style, (part, start, end) => {
        this.#json.add(JSON.stringify(part).slice(1, -1), Math.min(start, to), Math.min(end, to));
      });
      this.#json.add('"', to, to);
    }
  }
}

export function yamlToJson(yaml: string): string {
  const json = new MappedJson(yaml);
  try {
    const converter = new Converter(yaml, json);
    for (const root of readYaml(yaml)) {
      if (root.kind === "scalar" && literalOf(root) === "null") continue;
      converter.write(root, 0);
      json.punctuate("\n");
    }
    return json.answer();
  } catch (error) {
    if (error instanceof YamlFault) return json.fault(error.message, error.from, error.to);
    throw error;
  }
}
