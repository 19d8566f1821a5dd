import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { configOf } from "../../scenario/config/apply.ts";
import { configName } from "../../scenario/config/fields.ts";
import { writeConfig } from "../../scenario/config/write.ts";
import { hasLoad } from "../../scenario/machines.ts";
import { shareable, withUsedFiles } from "../../scenario/shareable.ts";
import { writeScenarioFile } from "../../scenario/stored/scenario-file.ts";
import { engine } from "../../worker/engine.ts";
import { useSession } from "../session.ts";
import { OpenFileButton } from "../source/file-pickers.tsx";
import { download } from "./download.ts";
import { EarlierWork } from "./earlier-work.tsx";
import { LeftOut } from "./left-out.tsx";
import { offlineFile } from "./offline-file.ts";
import { Written } from "./written.tsx";

function OfflineDownload(): VNode {
  const { scenario, isReplaying } = useSession().store;
  const [inside, setInside] = useState(false);
  const [problem, setProblem] = useState("");
  const save = (): Promise<void> =>
    Promise.resolve(inside ? shareable(engine, scenario) : undefined)
      .then((shared) => offlineFile(shared?.scenario))
      .then(
        (html) => {
          setProblem("");
          download("flowquota.html", "text/html", html);
        },
        (error: Error) => setProblem(`The offline file could not be fetched: ${error.message}`),
      );
  return (
    <section class="stack tight">
      <h3>Offline file</h3>
      <p class="hint">The whole calculator as one HTML file, which opens from a disk and makes no request.</p>
      <div class="row">
        <button type="button" class="button" onClick={save}>
          Download offline file
        </button>
        <label>
          <input type="checkbox" checked={inside} onChange={(event) => setInside(event.currentTarget.checked)} /> With
          this scenario inside
        </label>
      </div>
      {inside && (
        <Written write={() => shareable(engine, scenario, isReplaying)} from={[scenario]}>
          {({ leftOut }) => <LeftOut items={leftOut} />}
        </Written>
      )}
      {problem && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
    </section>
  );
}

function ConfigDownload(): VNode {
  const { store } = useSession();
  const { scenario } = store;
  const loads = Object.values(configOf(scenario).machines).filter(hasLoad).length;
  const save = async (): Promise<void> => {
    const shown = (await shareable(engine, scenario)).scenario;
    download(configName, "application/json", writeConfig({ ...configOf(shown), excluded: scenario.excluded }));
  };
  return (
    <section class="stack tight">
      <h3>For CI</h3>
      <p class="hint">
        With this file at the top of your repository, <code>flowquota check .</code> fails on the change that breaks
        your numbers. It holds the region, your own quotas, and each state machine's assumptions and load, but no
        samples or other loads.
      </p>
      <div class="row">
        <button
          type="button"
          class="button"
          onClick={() => save().catch((error: Error) => store.notify(error.message))}
        >
          Save {configName}
        </button>
        {loads > 1 && (
          <label>
            <input
              type="checkbox"
              checked={scenario.loadsTogether}
              onChange={(event) => store.update({ loadsTogether: event.currentTarget.checked })}
            />{" "}
            The machines' loads run at the same time
          </label>
        )}
      </div>
    </section>
  );
}

export function FilesPanel(): VNode {
  const { store, standalone } = useSession();
  const save = async (): Promise<void> =>
    download(
      "flowquota-scenario.json",
      "application/json",
      writeScenarioFile(await withUsedFiles(engine, store.scenario)),
    );
  return (
    <>
      <section class="stack tight">
        <h3>Scenario file</h3>
        <p class="hint">The definition and all else that you typed, as JSON. Every later release opens it.</p>
        <div class="row">
          <button type="button" class="button" onClick={save}>
            Save scenario
          </button>
          <OpenFileButton label="Open scenario" />
        </div>
      </section>
      <ConfigDownload />
      {standalone && <OfflineDownload />}
      {standalone && <EarlierWork />}
    </>
  );
}
