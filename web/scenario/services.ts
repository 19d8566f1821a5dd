import type { Service } from "./scenario.ts";

export const serviceTitles: Record<Service, string> = { sfn: "Step Functions", swf: "SWF" };

export const serviceOptions = (["sfn", "swf"] as const).map((value) => ({ value, label: serviceTitles[value] }));
