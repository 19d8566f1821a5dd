import { writeFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { type Browser, chromium, type Page } from "playwright-core";
import type { Scenario } from "../../web/scenario/scenario.ts";
import { pack } from "../../web/scenario/stored/packing.ts";
import { arriving, defaultTraffic } from "../../web/scenario/traffic.ts";
import { serve } from "../lib/serve.ts";
import { median, ms, printHead, printRow } from "./measure.ts";
import { chain, countFor, loops, sizes, textsOf } from "./shapes.ts";

interface Watched {
  /** When the top verdict became current, each time it did. */
  answers: number[];
  lastKeyAt: number;
  /** Chromium reports only tasks of 50 ms and more. */
  longTasks: number[];
}
declare const watched: Watched;

const repeats = 7;

/** Runs in the page, before its own scripts. */
function watch(): void {
  const seen: Watched = { answers: [], lastKeyAt: 0, longTasks: [] };
  Object.assign(globalThis, { watched: seen });
  const { attachShadow } = Element.prototype;
  Element.prototype.attachShadow = function (options) {
    const root = attachShadow.call(this, options);
    let wasCurrent = false;
    new MutationObserver(() => {
      const isCurrent = root.querySelector(".verdict")?.ariaBusy === "false";
      if (isCurrent && !wasCurrent) seen.answers.push(performance.now());
      wasCurrent = isCurrent;
    }).observe(root, { subtree: true, childList: true, attributeFilter: ["aria-busy"] });
    return root;
  };
  addEventListener("keydown", (event) => Object.assign(seen, { lastKeyAt: event.timeStamp }), { capture: true });
  new PerformanceObserver((list) => seen.longTasks.push(...list.getEntries().map((task) => task.duration))).observe({
    type: "longtask",
  });
}

/** In a fresh profile, so that nothing is cached. */
async function inPage<Result>(
  browser: Browser,
  address: string,
  use: (page: Page) => Promise<Result>,
): Promise<Result> {
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 } });
  await page.addInitScript(watch);
  await page.goto(address);
  await page.waitForFunction(() => watched.answers.length > 0);
  return use(page).finally(() => page.close());
}

const allSettled = (page: Page): Promise<void> =>
  page.locator('[aria-busy="true"]:not([inert])').first().waitFor({ state: "detached", timeout: 120_000 });

async function typeInEditor(page: Page): Promise<string[]> {
  await page.locator(".cm-line").nth(1).click();
  await page.keyboard.press("End");
  await allSettled(page);
  await page.evaluate(() => watched.longTasks.splice(0));
  const times: number[] = [];
  for (let key = 0; key < repeats; key++) {
    const before = await page.evaluate(() => watched.answers.length);
    await page.keyboard.press("Space");
    await page.waitForFunction((count) => watched.answers.length > count, before, { polling: 50 });
    times.push(await page.evaluate(() => (watched.answers.at(-1) ?? 0) - watched.lastKeyAt));
    await allSettled(page);
  }
  const longTasks = await page.evaluate(() => watched.longTasks);
  return [ms(median(times)), longTasks.map(ms).join(", ") || "none"];
}

async function benchOpening(browser: Browser, served: string): Promise<void> {
  printHead("Opening to first verdict, nothing cached, on loopback (ms)", "Delivery", "Median");
  const embedded = `<flow-quota view="check"><pre>${textsOf(loops(2))(0)}</pre></flow-quota>`;
  await writeFile("dist/bench.html", `<!doctype html><script src="widget/flowquota.js"></script>${embedded}`);
  const addresses = {
    Calculator: `${served}site/`,
    Widget: `${served}bench.html`,
    "Offline file": pathToFileURL("dist/flowquota.html").href,
  };
  for (const [name, address] of Object.entries(addresses)) {
    const times: number[] = [];
    while (times.length < repeats) {
      times.push(await inPage(browser, address, (page) => page.evaluate(() => watched.answers[0] ?? 0)));
    }
    printRow(name, ms(median(times)));
  }
}

async function benchTyping(browser: Browser, served: string): Promise<void> {
  printHead("Keystroke to updated verdict (ms)", "Definition", "Median", "Main-thread tasks of 50 ms or more");
  const workflow = arriving(defaultTraffic.workflow, "steady", { perSecond: "250", seconds: "2 min" });
  const scenarios: Array<[string, Partial<Scenario>]> = [
    ...Object.entries({ chain, loops }).flatMap(([name, shape]) =>
      Object.entries(sizes).map(([size, bytes]): [string, Partial<Scenario>] => [
        `${name}, ${size}`,
        { text: textsOf(shape(countFor(shape, bytes)))(0) },
      ]),
    ),
    [
      "chain of 20, under 250 starts a second for 2 min",
      { text: textsOf(chain(20))(0), underLoad: true, traffic: { ...defaultTraffic, workflow } },
    ],
  ];
  for (const [name, scenario] of scenarios) {
    const cells = await inPage(browser, `${served}site/#${await pack(scenario)}`, async (page) => {
      await page.locator(".cm-line", { hasText: "Run 0" }).waitFor();
      return typeInEditor(page);
    });
    printRow(name, ...cells);
  }
}

export async function benchBrowser(): Promise<void> {
  const { address, server } = await serve("dist");
  const browser = await chromium.launch({ executablePath: process.env.FLOWQUOTA_CHROMIUM, args: ["--disable-gpu"] });
  try {
    console.log(`\nChromium ${browser.version()}`);
    await benchOpening(browser, address);
    await benchTyping(browser, address);
  } finally {
    await browser.close();
    server.close();
  }
}
