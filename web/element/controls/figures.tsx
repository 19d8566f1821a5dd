import type { ComponentChildren, VNode } from "preact";
import type { Answer } from "../use-call.ts";
import { useBusy } from "../use-overdue.ts";

/** Figures from a reply. They fade while a newer one is awaited, and go dead when none can come. */
export function Figures({ of, children }: { of: Answer<unknown>; children: ComponentChildren }): VNode {
  return (
    <div class="stack figures" {...useBusy(of.stale)} inert={of.halted}>
      {children}
    </div>
  );
}
