import { inputNames } from "../../scenario/machines.ts";
import { isProject } from "../../scenario/project.ts";
import { pick, sameJson } from "../../scenario/records.ts";
import { blankInputs, type Edit, type Scenario } from "../../scenario/scenario.ts";
import { exampleIn } from "../examples/gallery.ts";

/** The load and the numbers that came with an example were never the user's choice, so they leave with its text. */
export function withoutExampleInputs(scenario: Scenario): Edit {
  const example = exampleIn(scenario.text);
  if (!example) return {};
  const ownLoad = !sameJson(scenario.traffic.workflow, example.loads?.workflow);
  const untouched = inputNames.filter((name) => sameJson(scenario[name], example.scenario[name]));
  return { ...pick(blankInputs, untouched), ...(ownLoad && { underLoad: scenario.underLoad }) };
}

/** The user has typed or pasted over all that the editor held. A type chosen for that must not overrule what comes. */
export function withNewText(scenario: Scenario, text: string): Edit {
  return isProject(scenario) ? { text } : { ...withoutExampleInputs(scenario), type: "", text };
}
