// What "Embed" writes: the element for one view, with no more of the scenario than that view shows.

import { fenced } from "../../report/markdown/blocks.ts";
import { sameJson } from "../../scenario/records.ts";
import { blankScenario, type Edit, type Scenario } from "../../scenario/scenario.ts";
import { pack } from "../../scenario/stored/packing.ts";
import type { View } from "../../scenario/views.ts";
import { openingScenario } from "../examples/gallery.ts";

/** Where each kind of site keeps its own copy of the widget, and how it then names the script. */
export const generators = {
  html: { label: "HTML", folder: "flowquota/", script: "/flowquota/flowquota.js" },
  mkdocs: { label: "MkDocs", folder: "docs/flowquota/", script: "flowquota/flowquota.js" },
  vitepress: { label: "VitePress", folder: "public/flowquota/", script: "/flowquota/flowquota.js" },
  docusaurus: { label: "Docusaurus", folder: "static/flowquota/", script: "/flowquota/flowquota.js" },
  sphinx: { label: "Sphinx", folder: "_static/flowquota/", script: "flowquota/flowquota.js" },
};
export type Generator = keyof typeof generators;

/** What a snippet leaves out comes from the opening example, and a later release may change that and the blank loads. */
function goesWithoutSaying([key, value]: [string, unknown]): boolean {
  const isSame = (scenario: Scenario): boolean => sameJson(value, scenario[key as keyof Scenario]);
  return key !== "traffic" && isSame(blankScenario) && isSame(openingScenario);
}

function escapedHtml(text: string, characters: RegExp): string {
  const named: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };
  return text.replace(characters, (character) => named[character] ?? " ");
}

const attribute = (name: string, value: string): string => ` ${name}="${escapedHtml(value, /[&<>"\r\n]/g)}"`;

async function elementOf(view: View, shown: Edit, codeAs: "html" | "fence"): Promise<string> {
  const { text, region, type, quotaSearch: filter, ...rest } = shown;
  // An element with no code block opens on the example.
  const changed = Object.entries({ ...rest, ...(text === "" && { text }) }).filter(
    (field) => !goesWithoutSaying(field),
  );
  const attributes = {
    view,
    region,
    type,
    filter,
    scenario: changed.length > 0 && (await pack(Object.fromEntries(changed))),
  };
  const tag = Object.entries(attributes).map(([name, value]) => (value ? attribute(name, value) : ""));
  const language = /^\s*[{[]/.test(text ?? "") ? "json" : "yaml";
  const code =
    codeAs === "fence"
      ? `\n\n${fenced(text ?? "", language)}\n\n`
      : `<pre><code>${escapedHtml(text ?? "", /[&<>]/g)}</code></pre>`;
  return `<flow-quota${tag.join("")}>${text ? code : ""}</flow-quota>`;
}

export interface Snippet {
  /** What goes into the generator's configuration, once for the whole site. */
  setup?: { file: string; text: string };
  page: string;
}

export async function writeSnippet(shown: Edit, view: View, generator: Generator, script: string): Promise<Snippet> {
  const address = JSON.stringify(script);
  const element = await elementOf(
    view,
    shown,
    generator === "vitepress" || generator === "docusaurus" ? "fence" : "html",
  );
  switch (generator) {
    case "html":
      return { page: `<script${attribute("src", script)} defer></script>\n${element}` };
    case "mkdocs":
      // Python-Markdown leaves only known block elements alone.
      return {
        setup: { file: "mkdocs.yml", text: `extra_javascript:\n  - ${address}` },
        page: `<div>\n${element}\n</div>`,
      };
    case "vitepress": {
      const head = `head: [["script", { src: ${address}, defer: "" }]],`;
      const vue = 'vue: { template: { compilerOptions: { isCustomElement: (tag) => tag === "flow-quota" } } },';
      return { setup: { file: ".vitepress/config.mjs", text: `${head}\n${vue}` }, page: element };
    }
    case "docusaurus":
      return {
        setup: { file: "docusaurus.config.js", text: `scripts: [{ src: ${address}, defer: true }],` },
        page: element,
      };
    case "sphinx": {
      const text = `html_js_files = [(${address}, {"defer": "defer"})]`;
      return { setup: { file: "conf.py", text }, page: `.. raw:: html\n\n${element.replace(/^/gm, "   ")}` };
    }
  }
}
