// The page's thread unpacks a message in one go, so the long lists of a reply travel in slices, one message each.

type Reply = Record<string, unknown>;

export interface Slice {
  /** Of the list or object in the reply. */
  path: string[];
  /** Of a list its items, and of an object its entries. */
  items: unknown[];
}

const itemsPerSlice = 1000;
/** The reply of `answer` holds those of other calls. */
const deepestPath = 2;

/** Cuts out each long list or object, and leaves an empty one in its place. */
export function sliced(reply: object): { rest: Reply; slices: Slice[] } {
  const slices: Slice[] = [];
  const cut = (value: unknown, path: string[]): unknown => {
    if (typeof value !== "object" || value === null) return value;
    const items = Array.isArray(value) ? value : Object.entries(value);
    if (items.length > itemsPerSlice) {
      for (let start = 0; start < items.length; start += itemsPerSlice) {
        slices.push({ path, items: items.slice(start, start + itemsPerSlice) });
      }
      return Array.isArray(value) ? [] : {};
    }
    if (Array.isArray(value) || path.length === deepestPath) return value;
    return Object.fromEntries(items.map(([key, member]) => [key, cut(member, [...path, key])]));
  };
  return { rest: cut(reply, []) as Reply, slices };
}

/** Puts them back into `rest`. */
export function rejoined(rest: Reply, slices: Slice[]): Reply {
  for (const parts of Map.groupBy(slices, ({ path }) => JSON.stringify(path)).values()) {
    const [key = "", ...outer] = parts[0]?.path.toReversed() ?? [];
    const holder = outer.reduceRight((whole, step) => whole[step] as Reply, rest);
    const items = parts.flatMap((part) => part.items);
    holder[key] = Array.isArray(holder[key]) ? items : Object.fromEntries(items as Array<[string, unknown]>);
  }
  return rest;
}
