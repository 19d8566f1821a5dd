import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { View } from "../scenario/views.ts";
import type { Spotlight } from "./spotlight.ts";
import type { Store } from "./store.ts";

/** All the state of one element. Several can share a page, so none lives in a module. */
export interface Session {
  host: HTMLElement;
  view: View;
  /** The element is the whole page, so it may have a title, and use the address and the storage. */
  standalone: boolean;
  /** The dry run's clock, so that a Wait on a timestamp counts from today. */
  openedAt: string;
  store: Store;
  spotlight: Spotlight;
}

export const SessionContext = createContext<Session | undefined>(undefined);

export function useSession(): Session {
  const session = useContext(SessionContext);
  if (!session) throw new Error("This component must be inside <flow-quota>.");
  return session;
}
