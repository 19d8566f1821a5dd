// What histories showed. It lies under what the user typed, and is all of a history that is ever stored or shared.

import type { Assumption } from "../engine/types/footprint.ts";
import type { LearnReply } from "../engine/types/learn.ts";
import { orMore } from "./boxes/box.ts";
import { typedForm } from "./boxes/read-number.ts";
import { filterKeys, mapValues, ownValue, sameJson, withoutEmptyRows } from "./records.ts";
import {
  blankInputs,
  type Edit,
  type Learned,
  type MachineInputs,
  type Scenario,
  type TypedFields,
} from "./scenario.ts";

type Table = Record<string, TypedFields>;

function typedOf(value: unknown): string {
  if (typeof value !== "object") return typeof value === "number" ? typedForm(value) : `${value}`;
  const { min, max } = value as { min: number; max: number };
  return min === max ? typedForm(min) : `${typedForm(min)} to ${typedForm(max)}`;
}

function typedFieldsOf(values: Record<string, unknown>, atLeast: string[] = []): TypedFields {
  return mapValues(values, (value, name) => typedOf(value) + (atLeast.includes(name) ? orMore : ""));
}

function learnedOf({ assume, inputBytes, histories }: LearnReply): Learned {
  const tableOf = (part: (assumption: Assumption) => TypedFields): Table => withoutEmptyRows(mapValues(assume, part));
  return {
    histories: histories.filter(({ used }) => used).length,
    assume: tableOf(({ weights, atLeast, ...boxes }) => typedFieldsOf(boxes, atLeast)),
    weights: tableOf(({ weights = {} }) => typedFieldsOf(weights)),
    inputBytes: inputBytes === undefined ? "" : typedOf(inputBytes),
  };
}

/** In place of what was learned before. */
export function withLearned({ learned: before }: Scenario, reply: LearnReply): Edit {
  const learned = learnedOf(reply);
  return sameJson(learned, before) ? {} : { learned };
}

export const withoutLearned = (): Edit => ({ learned: blankInputs.learned });

/** The learned value that counts for a field of a request, as its box is empty. */
export function learnedAt(scenario: Scenario, [root, state, name, next]: Array<string | number>): string | undefined {
  const valueIn = ({ assume, weights, inputBytes }: Learned | MachineInputs): string | undefined => {
    if (root !== "assume") return root === "inputBytes" ? inputBytes : undefined;
    const [table, box] = name === "weights" ? [weights, next] : [assume, name];
    return ownValue(ownValue(table, `${state}`), `${box}`);
  };
  return (!valueIn(scenario) && valueIn(filledIn(scenario))) || undefined;
}

/** With the learned numbers in the boxes that were left empty. A Choice's weights only make sense together. */
export function filledIn<Inputs extends MachineInputs>(inputs: Inputs): Inputs {
  const { learned, assume, weights, inputBytes } = inputs;
  if (learned.histories === 0) return inputs;
  const filled = mapValues(learned.assume, (boxes, state) => {
    const typed = ownValue(assume, state);
    // A learned output would overrule a result that the user gave.
    return { ...filterKeys(boxes, (box) => box !== "outputBytes" || !typed?.resultBytes), ...typed };
  });
  return {
    ...inputs,
    assume: { ...assume, ...filled },
    weights: { ...learned.weights, ...weights },
    inputBytes: inputBytes || learned.inputBytes,
  };
}
