import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { writeReport } from "../../report/markdown/report.ts";
import { Segments } from "../controls/fields.tsx";
import { Icon } from "../controls/icon.tsx";
import { useSession } from "../session.ts";
import { abortable } from "./abortable.ts";
import { Copyable } from "./copy.tsx";
import { download } from "./download.ts";
import { EmbedPanel } from "./embed-panel.tsx";
import { FilesPanel } from "./files-panel.tsx";
import { LinkPanel } from "./link-panel.tsx";
import { Written } from "./written.tsx";

function ReportPanel(): VNode {
  const { store, openedAt: startTime } = useSession();
  const { scenario, evidence } = store;
  return (
    <>
      <p>This page's answers with their assumptions, as Markdown for a pull request or a ticket.</p>
      <Written
        write={(signal) => writeReport({ engine: abortable(signal), scenario, startTime, evidence })}
        from={[scenario]}
      >
        {(report) => (
          <>
            <Copyable what="the report" text={report} code />
            <p>
              <button
                type="button"
                class="button"
                onClick={() => download("flowquota-report.md", "text/markdown", report)}
              >
                Save report
              </button>
            </p>
          </>
        )}
      </Written>
    </>
  );
}

/** A widget leaves its host's address alone, so it has no link. */
const panels = [
  { value: "link", label: "Link", Panel: LinkPanel, inWidget: false },
  { value: "report", label: "Report", Panel: ReportPanel, inWidget: true },
  { value: "files", label: "Files", Panel: FilesPanel, inWidget: true },
  { value: "embed", label: "Embed", Panel: EmbedPanel, inWidget: false },
];

export function ShareMenu(): VNode {
  const { store, standalone } = useSession();
  const dialog = useRef<HTMLDialogElement>(null);
  const [chosen, choose] = useState("");
  const offered = panels.filter(({ inWidget }) => standalone || inWidget);
  const Panel = offered.find(({ value }) => value === chosen)?.Panel;
  const close = (): void => dialog.current?.close();

  // Before the next event, so that an Escape cannot come between a choice and its effect.
  useLayoutEffect(() => {
    if (Panel) dialog.current?.showModal();
  }, [Panel === undefined]);
  // What opening a file has to say appears on the page behind.
  useEffect(close, [store.notice, store.undoable]);

  const opener = (label: string, panel = ""): VNode => (
    <button type="button" class={`button opens-${panel}`} aria-haspopup="dialog" onClick={() => choose(panel)}>
      {label}
    </button>
  );
  return (
    <>
      {opener("Share", offered[0]?.value)}
      {standalone && opener("Embed", "embed")}
      <dialog ref={dialog} class="share card" aria-label="Share" closedby="any" onClose={() => choose("")}>
        {Panel && (
          <div class="stack">
            <div class="share-head">
              <Segments label="Share as" hideLabel value={chosen} options={offered} onChange={choose} />
              <button type="button" class="button quiet" aria-label="Close" onClick={close}>
                <Icon name="close" />
              </button>
            </div>
            <Panel />
          </div>
        )}
      </dialog>
    </>
  );
}
