import type { VNode } from "preact";
import { formatCount } from "../../report/format.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import { shareable } from "../../scenario/shareable.ts";
import { pack } from "../../scenario/stored/packing.ts";
import { useSession } from "../session.ts";
import { abortable } from "./abortable.ts";
import { Copyable } from "./copy.tsx";
import { LeftOut } from "./left-out.tsx";
import { Written } from "./written.tsx";

/** Browsers refuse an address much longer than this. */
const longestLink = 1_000_000;
const longestInChat = 4000;

async function writeLink(
  whole: Scenario,
  isReplaying: boolean,
  signal: AbortSignal,
): Promise<{ link: string; leftOut: string[] }> {
  const { scenario, leftOut } = await shareable(abortable(signal), whole, isReplaying);
  const link = new URL(`#${await pack(scenario)}`, location.href).href;
  if (link.length > longestLink) throw new Error("This is too large for a link. Save a scenario file instead.");
  return { link, leftOut };
}

export function LinkPanel(): VNode {
  const { scenario, isReplaying } = useSession().store;
  return (
    <>
      <p>
        <strong>The link contains the definition</strong>, with any account ids in it, and what you typed on every page.
        It is stored on no server.
      </p>
      <Written write={(signal) => writeLink(scenario, isReplaying, signal)} from={[scenario]}>
        {({ link, leftOut }) => (
          <>
            <Copyable what="the link" text={link} code />
            <LeftOut items={leftOut} />
            {link.length > longestInChat && (
              <p class="hint">
                It has {formatCount(link.length)} characters. Where mail or chat cuts it short, send a file.
              </p>
            )}
          </>
        )}
      </Written>
      {location.protocol === "file:" && (
        <p class="hint">
          It points to the file on this computer. For others, choose Files and put the scenario inside.
        </p>
      )}
    </>
  );
}
