import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { newProfile, visit } from "./support/browser.js";
import { assertAccepted, assertSays, button, paste, settled, verdict } from "./support/calculator.js";
import { dist, serveFolder } from "./support/pages.js";
import { faultyJsonataInYaml } from "./support/samples.js";
import { downloadWith, recordRequests, scratchFolder, shareAs } from "./support/sharing.js";

const stored = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);

test("the site asks only for its own files, and for YAML and JSONata only when a text needs them", async (t) => {
  const context = await newProfile(t, { serviceWorkers: "block" });
  const requests = recordRequests(context);
  const { address } = await serveFolder(t, dist);
  const page = await visit(context, `${address}site/`);
  await assertAccepted(page);
  await settled(page);
  const libraries = () => requests.filter((request) => /\/(yaml|jsonata)/.test(request));
  assert.deepEqual(libraries(), []);

  await paste(page, faultyJsonataInYaml);
  await assertSays(verdict(page), /AWS will refuse this definition.*JSONata/);
  assert.match(libraries().join(), /yaml.*jsonata/);
  assert.deepEqual(
    requests.filter((request) => !request.startsWith(`${address}site/`)),
    [],
  );
});

test("after one visit everything works without the server, even what was never used", async (t) => {
  const context = await newProfile(t, { expectedErrors: /ERR_CONNECTION_REFUSED|fetching the script/ });
  const { address, stop } = await serveFolder(t, dist);
  await stored(await visit(context, `${address}site/`));
  stop();

  const page = await visit(context, `${address}site/?from=bookmark`);
  await paste(page, faultyJsonataInYaml);
  await assertSays(verdict(page), /AWS will refuse this definition.*JSONata/);
  const dialog = await shareAs(page, "Files");
  assert.match(await downloadWith(page, button(dialog, "Download offline file")), /^<!doctype html>/);
});

test("a new release shows at the next load, and is then the one that works offline", async (t) => {
  const folder = scratchFolder(t);
  cpSync(join(dist, "site"), folder, { recursive: true });
  const context = await newProfile(t, { expectedErrors: /ERR_CONNECTION_REFUSED|fetching the script/ });
  const { address, stop } = await serveFolder(t, folder);
  const page = await visit(context, address);
  await stored(page);

  const rewrite = (file, from, to) =>
    writeFileSync(join(folder, file), readFileSync(join(folder, file), "utf8").replace(from, to));
  rewrite("index.html", "<title>", "<title>Next ");
  rewrite("service-worker.js", /id:"\w+"/, 'id:"next"');
  await page.addInitScript(() =>
    navigator.serviceWorker.addEventListener("controllerchange", () => Object.assign(window, { updated: true })),
  );
  await page.reload();
  assert.match(await page.title(), /^Next/);
  await page.waitForFunction(() => window.updated);
  stop();
  await page.reload();
  assert.match(await page.title(), /^Next/);
  await assertAccepted(page);
});

test("each delivery carries the notices of the libraries in it", () => {
  for (const file of ["site/licences.txt", "widget/licences.txt", "flowquota.html"]) {
    const text = readFileSync(join(dist, file), "utf8");
    for (const library of [
      "nlohmann/json",
      "Emscripten",
      "preact",
      "uplot",
      "js-yaml",
      "jsonata",
      "@codemirror/view",
    ]) {
      assert.match(text, new RegExp(`===== ${library} [^=]*=====\\s+\\S`), `${library} in ${file}`);
    }
  }
});
