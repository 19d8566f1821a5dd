import { blankInputs, pages, type Scenario } from "../scenario/scenario.ts";
import type { View } from "../scenario/views.ts";
import { openingScenario } from "./examples/gallery.ts";

const views: View[] = [...pages, "check", "bucket"];

export function viewOf(host: HTMLElement): View {
  return views.find((view) => view === host.getAttribute("view")) ?? "calculator";
}

/** The scenario that an element's attributes and child code block describe. */
export function scenarioOf(host: HTMLElement, text?: string): Scenario {
  const type = host.getAttribute("type")?.toUpperCase();
  return {
    ...openingScenario,
    // The example's load and numbers must not judge an author's own workflow.
    ...(text && { ...blankInputs, text }),
    ...((type === "STANDARD" || type === "EXPRESS") && { type }),
    region: host.getAttribute("region") ?? openingScenario.region,
    quotaSearch: host.getAttribute("filter") ?? "",
  };
}
