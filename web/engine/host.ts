import type { CallOptions } from "./types/common.ts";

type Answer = (question: string) => string | undefined;

// The values of HostService in core/base/host.hpp.
const service = { yamlToJson: 0, parseJsonata: 1, reportProgress: 2, lendServiceModel: 3 };

async function load(asked: number, question: string): Promise<Answer> {
  if (asked === service.yamlToJson) return (await import("./yaml.ts")).yamlToJson;
  if (asked === service.parseJsonata) return (await import("./jsonata-syntax.ts")).parseJsonata;
  // A page that has gone offline lacks the models that it never used. The core then says what it did not check.
  const model = await import("#action-models").then(({ modelOf }) => modelOf(question)).catch(() => undefined);
  return () => model;
}

/**
 * Answers the core's questions. The core cannot wait, so a question for a library or a model that is not loaded yet
 * goes unanswered; the caller then loads it and repeats the call.
 */
export class Host {
  readonly #loaded = new Map<number | string, Answer>();
  readonly #missed = new Map<number | string, () => Promise<Answer>>();
  // The same YAML comes again when a call is repeated, tries a fix, or follows a survey of the same files.
  #yamlOfThisCall = new Map<string, string>();
  #yamlOfLastCall = new Map<string, string>();

  beginCall(request: { files?: unknown }): void {
    // Otherwise a whole project would be read and checked, only to learn this.
    if (
      !this.#loaded.has(service.yamlToJson) &&
      Object.keys(request?.files ?? {}).some((path) => /\.ya?ml$/.test(path))
    )
      this.#missed.set(service.yamlToJson, () => load(service.yamlToJson, ""));
    this.#yamlOfLastCall = this.#yamlOfThisCall;
    this.#yamlOfThisCall = new Map();
  }

  answer(asked: number, question: string, options: CallOptions): string | undefined {
    if (asked === service.reportProgress) {
      options.onProgress?.(Number(question));
      return "";
    }
    if (asked === service.lendServiceModel && question === "") return "";
    const key = asked === service.lendServiceModel ? question : asked;
    const answer = this.#loaded.get(key);
    if (!answer) this.#missed.set(key, () => load(asked, question));
    if (!answer || asked !== service.yamlToJson) return answer?.(question);
    const json = this.#yamlOfThisCall.get(question) ?? this.#yamlOfLastCall.get(question) ?? answer(question) ?? "";
    this.#yamlOfThisCall.set(question, json);
    return json;
  }

  /** Undefined when every question of the last call was answered. */
  loadMissedLibraries(): Promise<unknown> | undefined {
    if (this.#missed.size === 0) return undefined;
    const loading = [...this.#missed].map(async ([key, loadOne]) => this.#loaded.set(key, await loadOne()));
    this.#missed.clear();
    return Promise.all(loading);
  }
}
