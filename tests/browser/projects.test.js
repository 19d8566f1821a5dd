import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import {
  assertSays,
  assume,
  assumption,
  breaks,
  button,
  dropFile,
  dropFiles,
  editor,
  json,
  openExample,
  paste,
  verdict,
} from "./support/calculator.js";
import { assertLaidOut } from "./support/layout.js";
import { assertAccessible, openCalculator } from "./support/pages.js";
import { notices, savedScenario, scratchFolder } from "./support/sharing.js";

const machineAt = (label, file, type) => `  ${label}:
    Type: AWS::Serverless::StateMachine
    Properties:
      Type: ${type}
      DefinitionUri: ${file}
`;
const templateOf = (...machines) => `Transform: AWS::Serverless-2016-10-31\nResources:\n${machines.join("")}`;
const holding = (Seconds) => json({ StartAt: "Hold", States: { Hold: { Type: "Wait", Seconds, End: true } } });
const mapping = json({
  StartAt: "Each",
  States: {
    Each: { Type: "Map", ItemProcessor: { StartAt: "Keep", States: { Keep: { Type: "Pass", End: true } } }, End: true },
  },
});
const project = {
  "template.yaml": templateOf(
    machineAt("Orders", "flows/orders.asl.json", "STANDARD"),
    machineAt("Quick", "flows/quick.txt", "EXPRESS"),
  ),
  "flows/orders.asl.json": holding(600),
  "flows/quick.txt": holding(400),
};
const machine = (page, label) => page.getByRole("radio", { name: new RegExp(`^${label}`) });

async function openFolder(t, page, files) {
  const folder = join(scratchFolder(t), "shop");
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  await editor(page).waitFor();
  // As the browser does when a folder is dragged in from the desktop.
  const input = await page.context().newCDPSession(page);
  const { x, y } = await page.locator(".editor").boundingBox();
  const drag = { x: x + 100, y: y + 50, data: { items: [], files: [folder], dragOperationsMask: 1 } };
  for (const type of ["dragEnter", "dragOver", "drop"]) await input.send("Input.dispatchDragEvent", { type, ...drag });
  return folder;
}

test("a folder, dropped or picked, shows each machine with its verdict and keeps only the files in use", async (t) => {
  const page = await openCalculator(t);
  const unrelated = {
    "secrets.json": '{ "key": "hush" }',
    "node_modules/other/flow.asl.json": holding(1),
    "logo.png": "\xff",
  };
  const folder = await openFolder(t, page, { ...project, ...unrelated });
  const assertOpened = async () => {
    await assertSays(notices(page), "Opened 3 files of shop");
    await assertSays(page.locator(".machines label"), /^Quick flows\/quick.txt\s*Fails/);
    const { file, files } = await savedScenario(page);
    assert.deepEqual([file, ...Object.keys(files)].sort(), Object.keys(project).sort());
  };
  await assertOpened();
  await assertAccessible(page);
  await assertLaidOut(page, "a project");
  await button(page, "Undo").click();
  await assertSays(editor(page), "StartRender");
  await page.locator(".source [webkitdirectory]").setInputFiles(folder);
  await assertOpened();
});

test("a fault names its machine, and its link opens that machine's file", async (t) => {
  const page = await openCalculator(t);
  await openFolder(t, page, { ...project, "flows/quick.txt": holding(-1) });
  await assertSays(verdict(page), "Quick");
  await button(breaks(page), "flows/quick.txt, line 6").click();
  await assertSays(page.locator(".cm-lintRange-error"), "-1");
  assert.ok(await machine(page, "Quick").isChecked());
  await page.keyboard.press("Delete");
  await assertSays(page.locator(".gauge"), "1 s of 5 min");
  await page.getByLabel("File", { exact: true }).selectOption("template.yaml");
  await editor(page).press("ControlOrMeta+z");
  assert.notEqual((await savedScenario(page)).files["template.yaml"], holding(-1));
});

test("a lone template asks for its file by name, and takes it dropped, picked or pasted", async (t) => {
  const page = await openCalculator(t);
  const ways = [
    () => dropFile(page, "quick.json", holding(400)),
    () =>
      page
        .locator(".missing-files [type=file]")
        .setInputFiles({ name: "copy.json", mimeType: "application/json", buffer: Buffer.from(holding(400)) }),
    () =>
      button(page, "Paste it")
        .click()
        .then(() => paste(page, holding(400))),
  ];
  for (const supply of ways) {
    await openExample(page, "Empty");
    await paste(page, templateOf(machineAt("Quick", "flows/quick.json", "EXPRESS")));
    await assertSays(page.locator(".missing-files"), "It needs flows/quick.json");
    assert.notEqual(await page.locator(".answer").getAttribute("data-tone"), "fits");
    await supply();
    await assertSays(page.locator(".gauge"), /6 min 40 s.* of 5 min/);
  }
});

test("files that are dropped without their folders find each other", async (t) => {
  const page = await openCalculator(t);
  await dropFiles(
    page,
    Object.fromEntries(Object.entries(project).map(([path, text]) => [path.split("/").at(-1), text])),
  );
  await assertSays(page.locator(".machines label"), /^Quick flows\/quick.txt\s*Fails/);
  assert.equal(await page.locator(".machines label").count(), 2);
});

test("a type and an assumption belong to one machine, and overruling a template is said", async (t) => {
  const page = await openCalculator(t);
  await openFolder(t, page, { ...project, "flows/orders.asl.json": mapping, "flows/quick.txt": mapping });
  await machine(page, "Quick").check();
  await page.getByRole("radio", { name: "Standard" }).check();
  await assertSays(page.locator(".overruled"), "The template makes it Express, but it is judged as Standard");
  await assume(page, "Items of Each", "7");
  await machine(page, "Orders").check();
  await page.locator(".overruled").waitFor({ state: "detached" });
  assert.equal(await (await assumption(page, "Items of Each")).inputValue(), "");
  await machine(page, "Quick").check();
  assert.equal(await (await assumption(page, "Items of Each")).inputValue(), "7");
  await button(page, "Follow the template").click();
  assert.ok(await page.getByRole("radio", { name: "Express" }).isChecked());
});

test("a folder's flowquota.json is in force at once", async (t) => {
  const page = await openCalculator(t);
  const config = json({ region: "eu-north-1", machines: { Orders: { assume: { Each: { items: 750 } } } } });
  await openFolder(t, page, { ...project, "flows/orders.asl.json": mapping, "flowquota.json": config });
  await assertSays(page.locator(".assumed"), "Each: items 750");
  assert.equal(await page.getByLabel("Region").inputValue(), "eu-north-1");
});

test("what a folder's flowquota.json excludes has no say in the verdict", async (t) => {
  const page = await openCalculator(t);
  const files = { "hold.asl.json": holding(1), "fixtures/bad.asl.json": holding(-1) };
  await openFolder(t, page, { ...files, "flowquota.json": json({ exclude: ["fixtures/"] }) });
  await assertSays(page.locator(".file-choice"), "of 1 in use");
  await assertSays(editor(page), '"Seconds": 1');
});

test("a folder with no workflow, or a file that is not UTF-8, changes nothing", async (t) => {
  const page = await openCalculator(t);
  await openFolder(t, page, { "package.json": "{}" });
  await assertSays(notices(page), "Nothing was changed: no state machine was found in shop.");
  const buffer = Buffer.from(holding(1).replaceAll("Hold", "Café"), "latin1");
  await page.locator(".source [type=file]").first().setInputFiles({ name: "old.json", mimeType: "text/plain", buffer });
  await assertSays(notices(page), "old.json is not UTF-8");
  await assertSays(editor(page), "StartRender");
});

test("a finding that flowquota.json ignores is said to be so", async (t) => {
  const page = await openCalculator(t);
  const ignore = [{ rule: "inline-map-concurrency-capped", reason: "40 are enough" }];
  await dropFiles(page, {
    "orders.asl.json": mapping.replace('"Type": "Map"', '"Type": "Map", "MaxConcurrency": 90'),
    "flowquota.json": json({ ignore }),
  });
  await page.getByText("1 finding ignored, as flowquota.json asks").click();
  await assertSays(page.locator(".answer"), "40 are enough");
  await button(page, "Ignore nothing").click();
  await assertSays(page.locator('.answer[data-tone="risk"]'), "MaxConcurrency is 90");
});
