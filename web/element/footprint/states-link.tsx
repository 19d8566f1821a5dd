import type { ComponentChildren, VNode } from "preact";
import type { Span } from "../../engine/types/common.ts";
import { useSession } from "../session.ts";

type NamedSpan = Span & { name: string };

function statesNamed(states: NamedSpan[], names: string[]): NamedSpan[] {
  const wanted = new Set(names);
  return states.filter(({ name }) => wanted.has(name));
}

/** Marks the named states in the editor. */
export function StatesLink(props: { states: NamedSpan[]; names: string[]; children: ComponentChildren }): VNode {
  const { spotlight } = useSession();
  return (
    <button type="button" class="link" onClick={() => spotlight.reveal(statesNamed(props.states, props.names), true)}>
      {props.children}
    </button>
  );
}
