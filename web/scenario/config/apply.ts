// Between a scenario and the part of it that flowquota.json holds.

import { chosenMachine, everyMachine, isOwnLabel, withInputs } from "../machines.ts";
import { filterKeys, ownValue, pick } from "../records.ts";
import { blankMachine, type Edit, type OtherMachine, type Scenario } from "../scenario.ts";
import type { Config } from "./fields.ts";

const shared = ["transitionSeconds", "ownQuotas", "loadsTogether", "ignored", "excluded"] as const;

/** By its name, or by the schema that it names when it is pasted. */
export function isConfig(name: string, text: string): boolean {
  return (
    /(^|\/)flowquota( ?\(\d+\))?\.json$/.test(name) ||
    /"\$schema"\s*:\s*"[^"]*flowquota\.schema\.json"/.test(text.slice(0, 1000))
  );
}

/** The file takes the place of all that it can hold. Samples, which it cannot, stay. */
export function withConfig(scenario: Scenario, config: Config): Edit {
  const { machineLabel, otherMachines } = scenario;
  const known = {
    ...filterKeys(otherMachines, (label) => label !== everyMachine),
    [machineLabel]: chosenMachine(scenario),
  };
  // A definition that was pasted has no label, so the file's only entry is taken to be about it.
  const [only, ...more] = Object.values(config.machines);
  const isPasted = !isOwnLabel(machineLabel) && Object.keys(known).length === 1;
  const machines = isPasted && only && more.length === 0 ? { [machineLabel]: only } : config.machines;
  const configured = (label: string): OtherMachine => ({
    ...(ownValue(machines, label) ?? blankMachine),
    ...pick(ownValue(known, label) ?? blankMachine, ["samples", "sampleInput"]),
  });
  const others = Object.keys({ ...known, ...machines }).filter((label) => label !== machineLabel);
  return {
    region: config.region ?? scenario.region,
    ...pick(config, shared),
    ...withInputs(scenario, configured(machineLabel)),
    otherMachines: Object.fromEntries(others.map((label) => [label, configured(label)])),
  };
}

export function configOf(scenario: Scenario): Config {
  const { region, machineLabel, otherMachines } = scenario;
  return {
    region,
    ...pick(scenario, shared),
    machines: { [machineLabel || "#1"]: chosenMachine(scenario), ...otherMachines },
  };
}
