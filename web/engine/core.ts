import createCore, { type CoreModule } from "#core";
import { Host } from "./host.ts";
import { RequestError } from "./request-error.ts";
import type { CallOptions } from "./types/common.ts";

/** Sends one request to the C++ core. Rejects when the core finds the request malformed. */
export type CallCore = <Reply>(name: string, request: object, options?: CallOptions) => Promise<Reply>;

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** JSON would turn NaN into null, which reads as "absent", and a lone surrogate is not UTF-8. */
function toWire(_key: string, value: unknown): unknown {
  if (typeof value === "string") return value.toWellFormed();
  return typeof value === "number" && !Number.isFinite(value) ? String(value) : value;
}

function toJson(fields: object): string {
  const json = JSON.stringify(fields) ?? "";
  // A replacer takes most of the time, and what it mends shows in the text.
  return /null|\\ud/.test(json) ? JSON.stringify(fields, toWire) : json;
}

function joinBytes(parts: Uint8Array[]): Uint8Array {
  const joined = new Uint8Array(parts.reduce((bytes, part) => bytes + part.length, 0));
  let at = 0;
  for (const part of parts) {
    joined.set(part, at);
    at += part.length;
  }
  return joined;
}

/** Allocating takes longer than encoding a text of the usual size. */
const reused = new Uint8Array(1 << 18);
const noText = new Uint8Array();

/** The bytes may be overwritten by the next call. */
function encodeText(text: string): Uint8Array {
  const mostBytesPerUnit = 3;
  if (text.length * mostBytesPerUnit > reused.length) return encoder.encode(text);
  return reused.subarray(0, encoder.encodeInto(text, reused).written);
}

/** The pasted text, or the texts of the files, travel beside the JSON, where they need no escaping. */
function encodeRequest(request: { text?: unknown; files?: unknown }): [json: Uint8Array, text: Uint8Array] {
  const encodeJson = (fields: object): Uint8Array => encoder.encode(toJson(fields));
  const { text, files } = request ?? {};
  if (typeof text === "string") return [encodeJson({ ...request, text: "" }), encodeText(text)];
  if (typeof files !== "object" || !files || Array.isArray(files)) return [encodeText(toJson(request)), noText];
  const parts: Uint8Array[] = [];
  const sizes = Object.entries(files).map(([path, content]) => {
    if (typeof content !== "string") return [path.toWellFormed(), null];
    parts.push(encoder.encode(content));
    return [path.toWellFormed(), parts.at(-1)?.length];
  });
  return [encodeJson({ ...request, files: Object.fromEntries(sizes) }), joinBytes(parts)];
}

function decodeReply<Reply>(json: string): Reply {
  const reply = JSON.parse(json);
  if (reply.requestError) throw new RequestError(reply.requestError, reply.field, reply.problem);
  return reply;
}

function instantiate(module: WebAssembly.Module): Promise<CoreModule> {
  return new Promise((resolve, reject) => {
    createCore({
      instantiateWasm: (imports, receive) => WebAssembly.instantiate(module, imports).then(receive, reject),
    }).then(resolve, reject);
  });
}

export async function startCore(module: WebAssembly.Module): Promise<CallCore> {
  let core = await instantiate(module);
  const host = new Host();

  return async (name, request, options = {}) => {
    let wire = encodeRequest(request);
    host.beginCall(request);
    const ask = (service: number, question: Uint8Array): Uint8Array | undefined => {
      const answer = host.answer(service, decoder.decode(question), options);
      return answer === undefined ? undefined : encoder.encode(answer);
    };
    // A reply counts once the core has missed nothing.
    for (let reply: string | undefined; ; ) {
      const loading = host.loadMissedLibraries();
      if (loading) {
        wire = [wire[0].slice(), wire[1].slice()];
        await loading;
      } else if (reply !== undefined) {
        return decodeReply(reply);
      }
      try {
        reply = decoder.decode(core.call(name, ...wire, ask));
      } catch (error) {
        // After a trap, such as running out of memory, the instance's heap cannot be trusted.
        core = await instantiate(module);
        throw new Error(`flowquota could not finish ${name}`, { cause: error });
      }
    }
  };
}
