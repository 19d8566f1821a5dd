import type { VNode } from "preact";
import type { LearnReply } from "../../engine/types/learn.ts";
import { withoutLearned } from "../../scenario/learned.ts";
import { Disclosure } from "../controls/disclosure.tsx";
import { TextField } from "../controls/fields.tsx";
import { Icon } from "../controls/icon.tsx";
import { usePaged } from "../controls/use-paged.tsx";
import { useSession } from "../session.ts";
import { OpenFileButton } from "../source/file-pickers.tsx";
import { sayingFailure } from "../source/open-files.ts";
import type { Picked } from "../source/picked-files.ts";
import { readTexts } from "../source/read-files.ts";
import type { History } from "../store.ts";
import type { Answer } from "../use-call.ts";
import { addHistories, useLearning } from "./learning.ts";

function HistoryRow({ history, index, reply }: { history: History; index: number; reply?: LearnReply }): VNode {
  const { store } = useSession();
  const { replayed } = store;
  const [first, ...others] = reply?.histories.filter((execution) => execution.history === index) ?? [];
  const replaying = replayed.value === history;
  const replay = (): void => {
    replayed.value = replaying ? undefined : history;
    if (!replaying) store.update({ open: ["data"] });
  };
  const remove = (): void => {
    store.histories.value = store.histories.value.toSpliced(index, 1);
    if (first?.used) store.update(withoutLearned());
  };
  return (
    <li>
      <p>
        <strong>{history.name}</strong>{" "}
        <span class={first?.used === false ? "problem" : "hint"}>{first?.sentence}</span>
        {others.length > 0 && <span class="hint"> It holds {others.length} more.</span>}
      </p>
      {first?.used && store.get("service") === "sfn" && (
        <button
          type="button"
          class="button"
          aria-label={`Replay ${history.name}`}
          aria-pressed={replaying}
          onClick={replay}
        >
          {replaying ? "Stop replay" : "Replay"}
        </button>
      )}
      <button type="button" class="button quiet" aria-label={`Remove ${history.name}`} onClick={remove}>
        <Icon name="close" />
      </button>
    </li>
  );
}

function HistoryList({
  histories,
  answer: { reply, error },
}: {
  histories: History[];
  answer: Answer<LearnReply>;
}): VNode {
  const [shown, more] = usePaged(histories, 4);
  return (
    <>
      <ul class="histories" aria-label="Histories">
        {shown.map((history, index) => (
          <HistoryRow key={index} history={history} index={index} reply={reply} />
        ))}
      </ul>
      {more}
      {error && <p class="problem">{error}</p>}
    </>
  );
}

/** Real executions, which fill in the form and can be replayed against the text as it is now. */
export function Histories(): VNode {
  const { store } = useSession();
  const histories = store.histories.value;
  const answer = useLearning();
  const pick = ({ files }: Picked): Promise<void> =>
    sayingFailure(store, async () => {
      const texts = Object.entries(await readTexts(files));
      addHistories(
        store,
        texts.map(([name, text]) => ({ name, text })),
      );
    });
  const paste = (event: ClipboardEvent): void => {
    event.preventDefault();
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (/\S/.test(text)) addHistories(store, [{ name: `History ${histories.length + 1}`, text }]);
  };
  return (
    <Disclosure key={histories.length > 0} summary="Learn these from real executions" startsOpen={histories.length > 0}>
      {histories.length > 0 && <HistoryList histories={histories} answer={answer} />}
      <div class="fields history-box" onPaste={paste}>
        <TextField
          label="Execution history"
          hideLabel
          placeholder="Paste an execution history"
          value=""
          onChange={() => {}}
        />
        <OpenFileButton label="Open histories" onPick={pick} />
      </div>
      <p class="hint">
        From <code>aws stepfunctions get-execution-history</code> or <code>aws swf get-workflow-execution-history</code>
        . A history stays in this tab. Links and saved files get only the numbers learned from it.
      </p>
    </Disclosure>
  );
}
