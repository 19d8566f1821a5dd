import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { droppedByView } from "../../report/contents.ts";
import type { Option } from "../../scenario/boxes/box.ts";
import type { Page } from "../../scenario/scenario.ts";
import { shareable } from "../../scenario/shareable.ts";
import { shownOf, type View } from "../../scenario/views.ts";
import { SelectField, TextField } from "../controls/fields.tsx";
import { useSession } from "../session.ts";
import { abortable } from "./abortable.ts";
import { Copyable } from "./copy.tsx";
import { LeftOut } from "./left-out.tsx";
import { carriedScenario } from "./offline-file.ts";
import { type Generator, generators, writeSnippet } from "./snippet.ts";
import { Written } from "./written.tsx";

const compactViews: Partial<Record<Page, Option<View>>> = {
  workflow: { value: "check", label: "Only the definition check" },
  rate: { value: "bucket", label: "Only this bucket" },
};

/** The offline file carries no copy of the widget. */
function WidgetFiles({ folder }: { folder: string }): VNode {
  if (carriedScenario() !== undefined) {
    return <>Your site needs the widget's files in {folder}. This panel offers them where the calculator is hosted.</>;
  }
  return (
    <>
      <a href="flowquota-widget.zip" download>
        Download the widget's files
      </a>{" "}
      and unpack them into {folder} in your site.
    </>
  );
}

export function EmbedPanel(): VNode {
  const { scenario, isReplaying } = useSession().store;
  const [view, setView] = useState<View>(scenario.page);
  const [generator, setGenerator] = useState<Generator>("html");
  const [typedScript, setScript] = useState<string | undefined>(undefined);
  const script = typedScript ?? generators[generator].script;
  const views = [
    { value: scenario.page, label: "This page" },
    compactViews[scenario.page] ?? [],
    { value: "calculator" as const, label: "The whole calculator" },
  ].flat();
  const sites = Object.entries(generators).map(([value, { label }]) => ({ value: value as Generator, label }));
  const write = async (signal: AbortSignal) => {
    const engine = abortable(signal);
    const shared = await shareable(engine, scenario, isReplaying);
    const shown = await shownOf(engine, view, shared.scenario);
    return {
      ...(await writeSnippet(shown, view, generator, script)),
      leftOut: [...droppedByView(view, scenario), ...("text" in shown ? shared.leftOut : [])],
    };
  };
  return (
    <>
      <div class="fields">
        <SelectField label="Readers see" value={view} options={views} onChange={setView} />
        <SelectField label="Site" value={generator} options={sites} onChange={setGenerator} />
        <TextField
          label="Script address"
          layout="wide"
          value={script}
          hint={<WidgetFiles folder={generators[generator].folder} />}
          onChange={setScript}
        />
      </div>
      <Written write={write} from={[scenario, view, generator, script]}>
        {({ setup, page, leftOut }) => (
          <div class="stack tight">
            {setup && <h3>Once, in {setup.file}</h3>}
            {setup && <Copyable what="the setting" text={setup.text} code />}
            <h3>In the page</h3>
            <p class="hint">It contains what that view shows, as you have filled it in.</p>
            <LeftOut items={leftOut} />
            <Copyable what="the snippet" text={page} code />
          </div>
        )}
      </Written>
    </>
  );
}
