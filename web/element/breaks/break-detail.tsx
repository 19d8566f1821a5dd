import type { VNode } from "preact";
import { ownValue } from "../../scenario/records.ts";
import { LineLink, RuleCodes } from "../controls/finding-list.tsx";
import { RuleExample } from "../controls/rule-example.tsx";
import { StatesLink } from "../footprint/states-link.tsx";
import { QuotaChart } from "../load/buckets.tsx";
import { Increases } from "../load/increases.tsx";
import { OwnValueFields } from "../quotas/own-values.tsx";
import { QuotaSummary } from "../quotas/quota-summary.tsx";
import { useSession } from "../session.ts";
import { useQuotas } from "../use-quotas.tsx";
import type { BreakProps } from "./break-list.tsx";
import { FixCard } from "./fix-card.tsx";

/** All that the answer holds about one limit: what happens, each fix, the chart, the request to AWS and the source. */
export function BreakDetail({ answer, reply, row, tryingFixes }: BreakProps): VNode {
  const { store, view } = useSession();
  const { footprint, simulation, capacity, machines } = reply;
  const id = row.quota ?? "";
  const quota = ownValue(useQuotas().reply?.quotas, id);
  const fixes = row.fixes.flatMap((index) => reply.fixes[index] ?? []);
  const ofChosen = machines.length < 2 || row.machine === undefined || row.machine === store.get("machineLabel");
  return (
    <div class="stack">
      <p>
        {row.quota && !row.inHeadline && row.message} {fixes.length === 0 && row.advice}{" "}
        {footprint && ofChosen && row.states?.length ? (
          <StatesLink states={footprint.states} names={row.states}>
            Show in the text
          </StatesLink>
        ) : (
          <LineLink finding={row} />
        )}
      </p>
      {fixes.map((fix) => (
        <FixCard key={fix.sentence} fix={fix} stale={answer.stale || tryingFixes} />
      ))}
      {simulation && <QuotaChart reply={simulation} id={id} />}
      {capacity && <Increases increases={capacity.increases.filter((increase) => increase.quota === id)} />}
      {quota && <QuotaSummary quota={quota} />}
      {quota?.adjustable && view !== "check" && <OwnValueFields id={id} quota={quota} />}
      <RuleExample rule={row.rule} />
      {row.rule && <RuleCodes finding={row} />}
    </div>
  );
}
