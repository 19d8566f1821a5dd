import type { VNode } from "preact";
import type { View } from "../scenario/views.ts";
import { BucketView } from "./load/bucket-view.tsx";
import { PlanView } from "./load/plan-view.tsx";
import { PollingView } from "./load/polling-view.tsx";
import { NamesPage } from "./names/names-page.tsx";
import { OwnValuesLine } from "./quotas/own-values.tsx";
import { QuotasPage } from "./quotas/quotas-page.tsx";
import { useSession } from "./session.ts";
import { Header } from "./shell/header.tsx";
import { Notices } from "./shell/notices.tsx";
import { RegionField } from "./shell/region-field.tsx";
import { QuotasProvider } from "./use-quotas.tsx";
import { WorkflowPage } from "./workflow/workflow-page.tsx";

function Body({ view }: { view: Exclude<View, "calculator"> }): VNode {
  switch (view) {
    case "workflow":
    case "check":
      return <WorkflowPage />;
    case "rate":
      return <PollingView />;
    case "names":
      return <NamesPage />;
    case "account":
      return <PlanView />;
    case "quotas":
      return <QuotasPage />;
    case "bucket":
      return <BucketView />;
  }
}

export function App(): VNode {
  const { view, standalone, store } = useSession();
  const shown = view === "calculator" ? store.get("page") : view;
  return (
    <QuotasProvider>
      <div class={standalone ? "app standalone" : "app"} data-view={view}>
        {view === "calculator" && <Header />}
        {view === "workflow" && (
          <div class="row region-only">
            <RegionField hideLabel />
          </div>
        )}
        <Notices />
        <div class="page" data-page={shown} role={standalone ? "main" : undefined}>
          {shown !== "quotas" && <OwnValuesLine />}
          <Body view={shown} />
        </div>
      </div>
    </QuotasProvider>
  );
}
