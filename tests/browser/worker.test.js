import assert from "node:assert/strict";
import { test } from "node:test";
import { newProfile, visit } from "./support/browser.js";
import {
  assertAccepted,
  assertSays,
  chooseLoad,
  editor,
  openBreak,
  paste,
  settled,
  verdict,
} from "./support/calculator.js";
import { dist, serveFolder } from "./support/pages.js";
import { longSimulation } from "./support/samples.js";
import { chain, fragmentOf } from "./support/sharing.js";

const refused = '{"StartAt": "Nowhere", "States": {"Mine": {"Type": "Succeed"}}}';

async function openSettled(t, prepare, options) {
  const context = await newProfile(t, { serviceWorkers: "block", ...options });
  await prepare?.(context);
  const page = await visit(context, `${(await serveFolder(t, dist)).address}site/`);
  await page.locator(".drain").waitFor();
  await settled(page);
  return page;
}

test("the page's own thread never runs the core, so no analysis can block it", async (t) => {
  const page = await openSettled(t, (context) =>
    context.addInitScript(() => {
      for (const way of ["instantiate", "instantiateStreaming", "Instance"]) delete WebAssembly[way];
    }),
  );
  const names = Array.from({ length: 9000 }, (_, index) => `State number ${index}`);
  const states = names.map((name, index) => [
    name,
    { Type: "Pass", Comment: "x".repeat(40), Next: `Missing ${index}` },
  ]);
  await paste(page, JSON.stringify({ StartAt: names[0], States: Object.fromEntries(states) }, null, 1));
  await assertSays(verdict(page), "AWS will refuse");
  await settled(page);
  assert.ok((await page.locator("flow-quota *").count()) < 3000, "what is drawn does not grow with the text");
});

test("a long simulation shows its progress, delays no check, and is ended by the next edit", async (t) => {
  // Holds the simulation's worker at its first report of progress, so that the test does not race it.
  const page = await openSettled(t);
  for (const worker of page.workers()) {
    await worker.evaluate(() => {
      const send = postMessage;
      self.postMessage = (message) => {
        send(message);
        while (message.kind === "progress");
      };
    });
  }
  await page.evaluate((hash) => void location.assign(hash), fragmentOf(longSimulation));
  await page.getByRole("progressbar", { name: "Simulating" }).waitFor();
  await assertSays(page.locator(".graph"), "Step19");

  const ended = Promise.any(page.workers().map((worker) => new Promise((resolve) => worker.once("close", resolve))));
  await chooseLoad(page, "All at once", { "How many": "1,301" });
  await ended;
  await assertSays(page.locator(".buckets"), /StartExecution\s*Rejects/);
});

test("the verdict does not wait for its fixes, and the last ones cannot be applied meanwhile", async (t) => {
  const page = await openSettled(t);
  const fix = (await openBreak(page, "history")).locator(".fix").first();
  await page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message) {
      const { load, fixes } = message.request;
      if (!load?.arrivals || fixes === false) postMessage.call(this, message);
    };
  });
  await page.getByLabel("Per second", { exact: true }).fill("900");
  await assertSays(page.locator('.verdict[aria-busy="false"]'), /Throttled after 2\.\d s/);
  await assertSays(page.locator(".breaks"), "trying fixes");
  assert.equal(await fix.getByRole("button", { name: "Apply" }).getAttribute("aria-disabled"), "true");
});

for (const when of ["before", "after"]) {
  test(`a stale reply that comes ${when} the newer one is never shown`, async (t) => {
    const page = await openSettled(t, (context) =>
      context.addInitScript(() => {
        window.late = [];
        window.Worker = class extends Worker {
          set onmessage(receive) {
            super.onmessage = (event) =>
              JSON.stringify(event.data).includes("OlderState")
                ? window.late.push(() => receive(event))
                : receive(event);
          }
        };
      }),
    );
    const shown = await page.locator(".answer").evaluateHandle((answer) => {
      const texts = [];
      const watcher = new MutationObserver(() => texts.push(answer.textContent));
      watcher.observe(answer, { subtree: true, childList: true, characterData: true });
      return texts;
    });
    await paste(page, refused.replace("Nowhere", "OlderState"));
    await page.waitForFunction(() => window.late.length > 0);
    await paste(page, refused.replace("Nowhere", "NewerState"));
    if (when === "after") await assertSays(page.locator(".answer"), "NewerState");
    await page.evaluate(() => window.late.map((deliver) => deliver()));
    await assertSays(page.locator(".answer"), "NewerState");
    await settled(page);
    const texts = await shown.jsonValue();
    assert.match(texts.at(-1), /NewerState/);
    assert.doesNotMatch(texts.join(), /OlderState/);
  });
}

test("a worker that crashes is replaced, and the call answered", async (t) => {
  const page = await openSettled(t, undefined, { expectedErrors: /crashed/ });
  for (const worker of page.workers()) {
    await worker.evaluate(() => {
      self.postMessage = () => reportError(new Error("crashed"));
    });
  }
  await paste(page, refused);
  await assertSays(verdict(page), "AWS will refuse");
});

test("a worker that dies in silence is replaced after the time limit, and the text is kept", async (t) => {
  const page = await openSettled(t, (context) => context.clock.install());
  for (const worker of page.workers()) {
    await worker.evaluate(() => {
      self.postMessage = () => {};
    });
  }
  await paste(page, refused);
  await page.locator('.answer [aria-busy="true"]').first().waitFor();
  await page.clock.runFor(100);
  await page.clock.fastForward("31");
  await assertSays(verdict(page), "AWS will refuse");
  await assertSays(editor(page), "Nowhere");
});

test("an engine that cannot be fetched is reported, and fetched again at the next edit", async (t) => {
  const context = await newProfile(t, { serviceWorkers: "block", expectedErrors: /503/ });
  await context.route("**/*.wasm", (route) => route.fulfill({ status: 503 }));
  const page = await visit(context, `${(await serveFolder(t, dist)).address}site/`);
  await assertSays(verdict(page), /engine could not be loaded.*503/);
  await context.unrouteAll();
  await paste(page, chain("Mine"));
  await assertAccepted(page);
});
