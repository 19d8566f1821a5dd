// The widget in sites that real generators build from the snippets that "Embed" writes.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { generators, writeSnippet } from "../../web/element/share/snippet.ts";
import { blankScenario } from "../../web/scenario/scenario.ts";
import { shownOf } from "../../web/scenario/views.ts";
import { engine } from "../node/engine.js";
import { newProfile, visit } from "./support/browser.js";
import { assertSays, editor, verdict } from "./support/calculator.js";
import { dist, serveFolder } from "./support/pages.js";
import { scratchFolder } from "./support/sharing.js";

const packages = join(dist, "../node_modules");
const tool = (name) => join(process.env.FLOWQUOTA_DOCS_TOOLS ?? "", name);

// Blank lines, braces, angle brackets and emphasis are what Markdown and template engines trip on.
const text = `Comment: "{{ not a template }} <b> & *plain*"
StartAt: Pause

States:
    Pause:
        Type: Wait
        Seconds: 301
        End: true`;
const scenario = { ...blankScenario, text, type: "EXPRESS" };
const arn = "arn:aws:states:eu-west-1:123456789012:stateMachine:snap/f,p.n";

async function snippets(generator) {
  const { script } = generators[generator];
  const snippetOf = async (view) => writeSnippet(await shownOf(engine, view, scenario), view, generator, script);
  const { setup, page: check } = await snippetOf("check");
  return { setup: setup.text, check, bucket: (await snippetOf("bucket")).page };
}

/** `filesAt` gives the site's sources for the address that it is served at. */
async function openBuiltSite(t, filesAt, widgetFolder, [command, ...parameters]) {
  const cwd = scratchFolder(t);
  const { address } = await serveFolder(t, join(cwd, "out"));
  for (const [path, content] of Object.entries(filesAt(address))) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), content);
  }
  cpSync(join(dist, "widget"), join(cwd, widgetFolder), { recursive: true });
  symlinkSync(packages, join(cwd, "node_modules"));
  execFileSync(command, parameters, { cwd, stdio: "pipe" });
  return visit(await newProfile(t, { expectedErrors: /favicon/ }), address);
}

async function assertChecksAndKeepsKeys(page) {
  await assertSays(verdict(page), /Express|5 min/);
  await editor(page).waitFor();
  assert.deepEqual((await page.locator(".cm-line").allTextContents()).join("\n").trim(), text);
  const address = page.url();
  await editor(page).press("ControlOrMeta+End");
  await page.keyboard.type(` # ${arn}`);
  await assertSays(editor(page), arn);
  assert.equal(page.url(), address);
}

async function assertSurvivesPageSwaps(page) {
  await page.evaluate(() => Object.assign(window, { samePage: true }));
  await page.getByRole("link", { name: "the polling page" }).click();
  await assertSays(page.locator(".verdict"), "Throttled after");
  await page.goBack();
  await assertSays(verdict(page), /Express|5 min/);
  assert.ok(await page.evaluate(() => window.samePage), "the site swapped its pages without a reload");
}

async function assertFollowsTheme(page, toggle) {
  await page.locator('flow-quota[data-theme="light"]').waitFor();
  await toggle.click();
  await page.locator('flow-quota[data-theme="dark"]').waitFor();
}

const markdownPages = ({ check, bucket }) => ({
  "docs/index.md": `# Checking\n\nSee [the polling page](polling.md).\n\n${check}\n\nAfter it.\n`,
  "docs/polling.md": `# Polling\n\n${bucket}\n`,
});

test("Material for MkDocs, with instant navigation and its one-letter shortcuts", async (t) => {
  const written = await snippets("mkdocs");
  const palette = [
    ["default", "To dark"],
    ["slate", "To light"],
  ].map(([scheme, name]) => ({ scheme, toggle: { icon: "material/brightness-4", name } }));
  const theme = { name: "material", font: false, features: ["navigation.instant"], palette };
  const settings = `site_name: Docs\nsite_dir: out\ntheme: ${JSON.stringify(theme)}\n${written.setup}\n`;
  const filesAt = (address) => ({ ...markdownPages(written), "mkdocs.yml": `site_url: ${address}\n${settings}` });
  const page = await openBuiltSite(t, filesAt, "docs/flowquota", [tool("mkdocs"), "build", "--strict"]);
  await assertChecksAndKeepsKeys(page);
  await assertSurvivesPageSwaps(page);
  await assertFollowsTheme(page, page.getByTitle("To dark"));
});

test("VitePress, which renders on a server and hydrates", async (t) => {
  const written = await snippets("vitepress");
  const settings = `export default { srcDir: "docs", outDir: "out", themeConfig: { search: { provider: "local" } }, ${written.setup} };`;
  const files = { ...markdownPages(written), ".vitepress/config.mjs": settings };
  const page = await openBuiltSite(t, () => files, "docs/public/flowquota", [
    join(packages, ".bin/vitepress"),
    "build",
  ]);
  await assertChecksAndKeepsKeys(page);
  await assertSurvivesPageSwaps(page);
  await assertFollowsTheme(page, page.getByRole("switch").first());
});

test("Sphinx", async (t) => {
  const { setup, check } = await snippets("sphinx");
  const files = {
    "docs/conf.py": `html_static_path = ["_static"]\n${setup}\n`,
    "docs/index.rst": `Checking\n========\n\n${check}\n`,
  };
  const page = await openBuiltSite(t, () => files, "docs/_static/flowquota", [
    tool("sphinx-build"),
    "-W",
    "docs",
    "out",
  ]);
  await assertChecksAndKeepsKeys(page);
});
