import type { VNode } from "preact";
import type { AnswerReply } from "../../engine/types/answer.ts";
import type { FootprintReply } from "../../engine/types/footprint.ts";
import { CostView } from "../cost/cost-view.tsx";
import { DryRunView } from "../dry-run/dry-run-view.tsx";
import { Comparison } from "../footprint/comparison.tsx";
import { FootprintView } from "../footprint/footprint-view.tsx";
import { CapacityView } from "../load/capacity-view.tsx";
import { LoadView } from "../load/load-view.tsx";
import { useSession } from "../session.ts";
import { type Answer, partOf } from "../use-call.ts";
import { chosenDetail, type Detail, detailTitles } from "./chosen-detail.ts";

interface DetailsProps {
  answer: Answer<AnswerReply>;
  footprint: FootprintReply;
  /** The comparison has fixes in it, and so is still that of an earlier text. */
  tryingFixes: boolean;
}

function Panel({ detail, answer, footprint, tryingFixes }: DetailsProps & { detail: Detail }): VNode {
  switch (detail) {
    case "footprint":
      return <FootprintView answer={answer} reply={footprint} />;
    case "data":
      return <DryRunView answer={partOf(answer, ({ dryRun }) => dryRun)} />;
    case "load":
      return <LoadView answer={partOf(answer, ({ simulation }) => simulation)} />;
    case "capacity":
      return <CapacityView answer={partOf(answer, ({ capacity }) => capacity)} />;
    case "cost":
      return <CostView answer={partOf(answer, ({ cost }) => cost)} />;
    case "compare":
      return (
        <Comparison
          answer={{ ...answer, stale: answer.stale || tryingFixes }}
          reply={footprint}
          cost={answer.reply?.cost}
        />
      );
  }
}

/** The figures behind the answer, one subject at a time. */
export function Details(props: DetailsProps): VNode {
  const { store } = useSession();
  const all = Object.keys(detailTitles) as Detail[];
  const offered = props.footprint.kind === "SWF" ? all.filter((name) => name !== "data" && name !== "compare") : all;
  const detail = chosenDetail(store.get("open"), offered);
  return (
    <section class="details card stack">
      <h2 class="visually-hidden">In detail</h2>
      <div class="tabs">
        {offered.map((name) => (
          <button
            key={name}
            type="button"
            aria-pressed={name === detail}
            onClick={() => store.update({ open: [name] })}
          >
            {detailTitles[name]}
          </button>
        ))}
      </div>
      <div key={detail} class="stack" data-detail={detail}>
        <Panel detail={detail} {...props} />
      </div>
    </section>
  );
}
