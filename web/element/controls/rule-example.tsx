import type { VNode } from "preact";
import { exampleText, ruleExamples } from "../../report/rule-examples.ts";
import { ownValue } from "../../scenario/records.ts";
import { Disclosure } from "./disclosure.tsx";

/** A wrong and a right definition, for the rules that have them. */
export function RuleExample({ rule = "" }: { rule?: string }): VNode | null {
  const example = ownValue(ruleExamples, rule);
  if (!example) return null;
  return (
    <Disclosure summary="A wrong and a right example">
      <p>{example.lesson}</p>
      <figure>
        <figcaption class="hint">Wrong</figcaption>
        <pre class="inset">{exampleText(example.wrong)}</pre>
      </figure>
      <figure>
        <figcaption class="hint">Right</figcaption>
        <pre class="inset">{exampleText(example.right)}</pre>
      </figure>
    </Disclosure>
  );
}
