import type { IncomingParcel, OutgoingParcel } from "./exchange.ts";
import { commonStart, containerOf, membersOf, plainCopy, sizeOf } from "./values.ts";

/** A smaller value costs less to send again than to keep track of. */
const smallestShared = 256;
/** Parcels nest, and the core reads only so deep. */
const deepestSplit = 8;

const isLarge = (value: unknown): boolean => sizeOf(value) >= smallestShared;

/** Keeps the large values of one run by number, so that each crosses once in either direction. */
export class Parcels {
  /** `plain` is what the core means by the number. `yielded` is the result of an expression that it was copied from. */
  readonly #held = new Map<number, { plain: unknown; yielded?: unknown }>();
  /** Only of what went to the core. What came from it may spell its numbers in ways that JSONata does not keep. */
  readonly #numbers = new Map<unknown, number>();
  /** By its first item, the number of the list that went to the core last. */
  readonly #lists = new Map<unknown, number>();
  #lastNumber = 0;

  unpack(parcel: IncomingParcel): unknown {
    if (typeof parcel === "number") return this.#held.get(parcel)?.plain;
    const unpackAll = (parts: IncomingParcel[]): unknown[] => parts.map((part) => this.unpack(part));
    const plain = "parts" in parcel ? containerOf(parcel.keys, unpackAll(parcel.parts)) : parcel.value;
    if (parcel.number === undefined) return plain;
    this.#lastNumber = parcel.number;
    this.#held.set(parcel.number, { plain });
    return plain;
  }

  pack(value: unknown): OutgoingParcel {
    const first = this.#lastNumber + 1;
    try {
      return this.#pack(value, 0);
    } catch (error) {
      while (this.#lastNumber >= first) this.forget(this.#lastNumber--);
      throw error;
    }
  }

  forget(number: number): void {
    const { plain, yielded } = this.#held.get(number) ?? {};
    this.#held.delete(number);
    if (yielded === undefined) return;
    this.#numbers.delete(plain);
    this.#numbers.delete(yielded);
    if (Array.isArray(plain) && this.#lists.get(plain[0]) === number) this.#lists.delete(plain[0]);
  }

  #pack(value: unknown, depth: number): OutgoingParcel {
    if (!isLarge(value)) return JSON.stringify(plainCopy(value));
    const known = this.#numbers.get(value);
    if (known !== undefined) return known;
    const maySplit = depth < deepestSplit && typeof value === "object" && value !== null;
    const split = maySplit ? (this.#packAsLonger(value, depth) ?? this.#packByParts(value, depth)) : undefined;
    if (split) return split;
    const plain = plainCopy(value);
    return { number: this.#keep(value, plain), json: JSON.stringify(plain) };
  }

  /** A loop that collects its results appends to a list that the core has. */
  #packAsLonger(list: object, depth: number): OutgoingParcel | undefined {
    const earlier = Array.isArray(list) ? this.#lists.get(list[0]) : undefined;
    if (!Array.isArray(list) || earlier === undefined) return undefined;
    const earlierItems = this.#plainOf(earlier) as unknown[];
    const kept = commonStart(earlierItems, list);
    if (kept < earlierItems.length / 2) return undefined;
    const rest = this.#pack(list.slice(kept), depth + 1);
    return { number: this.#keep(list, earlierItems.slice(0, kept).concat(this.#plainOf(rest))), earlier, kept, rest };
  }

  #packByParts(value: object, depth: number): OutgoingParcel | undefined {
    const [keys, members] = Array.isArray(value) ? [undefined, value] : membersOf(value);
    if (!members.some(isLarge)) return undefined;
    const parts = members.map((member) => this.#pack(member, depth + 1));
    const plainParts = parts.map((part) => this.#plainOf(part));
    return { number: this.#keep(value, containerOf(keys, plainParts)), keys, parts };
  }

  #plainOf(parcel: OutgoingParcel): unknown {
    if (typeof parcel === "string") return JSON.parse(parcel);
    return this.#held.get(typeof parcel === "number" ? parcel : parcel.number)?.plain;
  }

  #keep(yielded: unknown, plain: unknown): number {
    const number = ++this.#lastNumber;
    this.#held.set(number, { plain, yielded });
    this.#numbers.set(yielded, number).set(plain, number);
    if (Array.isArray(plain)) this.#lists.set(plain[0], number);
    return number;
  }
}
