import type { VNode } from "preact";
import type { Headline } from "../../engine/types/common.ts";
import { useSession } from "../session.ts";
import type { Answer } from "../use-call.ts";
import { useBusy } from "../use-overdue.ts";
import { Icon } from "./icon.tsx";
import type { Tone } from "./tone.tsx";

export type Said = Pick<Headline, "sentence" | "advice"> & { verdict: Tone };

export interface Judged {
  answer: Answer<{ headline: Said }>;
  /** Why nothing was asked, such as an unreadable box. Shown in place of the last verdict. */
  blocked?: string;
}

/** Past this, large type makes a sentence harder to read. */
const longestLargeSentence = 130;

export function headlineOf({ answer: { reply, error }, blocked }: Judged): Said {
  if (blocked) return { verdict: "note", sentence: blocked };
  if (error) return { verdict: "note", sentence: "This cannot be worked out.", advice: error };
  return reply?.headline ?? { verdict: "note", sentence: "Working it out…" };
}

/** A reply's headline. Screen readers announce it, and it fades while a newer one is being worked out. */
export function Verdict({ answer, blocked }: Judged): VNode {
  const { store } = useSession();
  const { verdict, sentence, advice } = headlineOf({ answer, blocked });
  const { stale, error, emptied, progress } = answer;
  const busy = useBusy(stale && !blocked && !error);
  return (
    <>
      <div class="verdict" role="status" data-tone={verdict} {...busy}>
        <Icon name={verdict} />
        <div>
          <p class={sentence.length > longestLargeSentence ? "sentence long" : "sentence"}>{sentence}</p>
          {advice && <p class="detail">{advice}</p>}
          {emptied && (
            <p class="detail">
              <button type="button" class="link" onClick={() => store.update(emptied)}>
                Empty that box
              </button>
            </p>
          )}
        </div>
      </div>
      {progress !== undefined && !blocked && <progress class="progress" aria-label="Simulating" value={progress} />}
    </>
  );
}
