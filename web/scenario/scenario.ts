import type { WorkflowType } from "../engine/types/common.ts";
import { ownValue, withoutEmptyRows } from "./records.ts";
import { defaultTraffic, type Traffic, type TypedLoad } from "./traffic.ts";

export const pages = ["workflow", "rate", "names", "account", "quotas"] as const;
export type Page = (typeof pages)[number];

export type Service = "sfn" | "swf";

/** What the user typed into the boxes of one state, step or quota, by the name of the box. */
export type TypedFields = Record<string, string>;

/** What the user has typed about one state machine. */
export interface MachineInputs {
  /** Empty: what the text says. */
  type: WorkflowType | "";
  /** By state name. */
  assume: Record<string, TypedFields>;
  /** Choice weights, by the Choice's name and then by the state that a branch leads to. */
  weights: Record<string, TypedFields>;
  inputBytes: string;
  /** What histories showed for those three. It counts where a box is empty. */
  learned: Learned;
  /** How long the execution should be able to last. */
  wishedSeconds: string;
  executionsPerMonth: string;
  /** For the cost: the memory of functions that no template describes, and the retention of an SWF domain. */
  functionMegabytes: string;
  retentionDays: string;
  /** The dry run's execution input, as JSON text. */
  sampleInput: string;
  /** The dry run's task results and Map items, by state name. */
  samples: Record<string, TypedFields>;
  /** The user has chosen a load for it. Until then, none is simulated. */
  underLoad: boolean;
}

export interface Learned extends Pick<MachineInputs, "assume" | "weights" | "inputBytes"> {
  /** How many histories were read. */
  histories: number;
}

/** A machine that is not the chosen one, whose `load` and `targetPerSecond` are in `traffic`. */
export interface OtherMachine extends MachineInputs {
  load: TypedLoad;
  targetPerSecond: string;
}

/** A rule whose findings a team has decided to live with. Empty `machine` and `state` mean any. */
export interface IgnoredRule {
  rule: string;
  reason: string;
  machine: string;
  state: string;
}

/**
 * Everything the user has typed, as typed: numbers are text, so that a half-typed one survives a reload. Its
 * `MachineInputs` are those of the chosen machine.
 *
 * Links and files store this, so a change of meaning needs a migration in stored/. Histories that are given beside a
 * workflow hold customers' data, and are therefore no part of it.
 */
export interface Scenario extends MachineInputs {
  page: Page;
  region: string;
  service: Service;
  /** What the editor holds. */
  text: string;
  /** The path of `text` in a project. Empty for a text that stands alone. */
  file: string;
  /** The project's other files, by path. */
  files: Record<string, string>;
  /** The text that each service had when the user switched away from it. */
  parked: Record<Service, string>;
  /** The chosen machine, by position. `machineLabel` finds it again when the text changes. */
  machine: number;
  machineLabel: string;
  /** By label. */
  otherMachines: Record<string, OtherMachine>;
  /** The other machines' loads run beside that of the chosen one. */
  loadsTogether: boolean;
  ignored: IgnoredRule[];
  /** Patterns, as in .gitignore, of what is not searched for workflows. */
  excluded: string[];
  /** The API action that a request is checked as. Empty: detected. */
  action: string;
  transitionSeconds: string;
  /** The sections beside the editor that are unfolded. */
  open: string[];
  names: string;
  /** The field that `names` are checked as. */
  nameKind: string;
  /** The account's own values, by quota id. */
  ownQuotas: Record<string, TypedFields>;
  quotaSearch: string;
  /** The one service whose quotas are listed. Empty: all. */
  quotaService: string;
  traffic: Traffic;
}

export type Edit = Partial<Scenario>;

export const blankInputs: MachineInputs = {
  type: "",
  assume: {},
  weights: {},
  inputBytes: "",
  learned: { histories: 0, assume: {}, weights: {}, inputBytes: "" },
  wishedSeconds: "",
  executionsPerMonth: "",
  functionMegabytes: "",
  retentionDays: "",
  sampleInput: "",
  samples: {},
  underLoad: false,
};

export const blankMachine: OtherMachine = { ...blankInputs, load: defaultTraffic.workflow, targetPerSecond: "" };

export const blankScenario: Scenario = {
  page: "workflow",
  region: "us-east-1",
  service: "sfn",
  text: "",
  file: "",
  files: {},
  parked: { sfn: "", swf: "" },
  machine: 0,
  machineLabel: "",
  ...blankInputs,
  otherMachines: {},
  loadsTogether: false,
  ignored: [],
  excluded: [],
  action: "",
  transitionSeconds: "",
  open: ["footprint", "graph", "load"],
  names: "",
  nameKind: "",
  ownQuotas: {},
  quotaSearch: "",
  quotaService: "",
  traffic: defaultTraffic,
};

/** A copy of `table` with one box changed. Emptied boxes and rows are dropped. */
export function withField(
  table: Record<string, TypedFields>,
  row: string,
  field: string,
  typed: string,
): Record<string, TypedFields> {
  const fields = Object.entries({ ...ownValue(table, row), [field]: typed }).filter(([, text]) => text !== "");
  return withoutEmptyRows({ ...table, [row]: Object.fromEntries(fields) });
}
