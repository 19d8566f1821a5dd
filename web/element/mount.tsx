import { render } from "preact";
import type { Scenario } from "../scenario/scenario.ts";
import { App } from "./app.tsx";
import { scenarioOf, viewOf } from "./attributes.ts";
import { type Session, SessionContext } from "./session.ts";
import { keepFocus } from "./shell/kept-focus.ts";
import { Spotlight } from "./spotlight.ts";
import { Store } from "./store.ts";
import { createStyleSheet } from "./styles/sheet.ts";

export interface MountOptions {
  /** The definition in the element's child code block. */
  text?: string;
  standalone?: boolean;
  /** Stored work, which takes the place of the opening example and of the attributes. */
  scenario?: Partial<Scenario>;
}

export interface Mounted {
  store: Store;
  unmount(): void;
}

/** Draws the interface in the host's shadow root. */
export function mount(host: HTMLElement, { text, standalone = false, scenario }: MountOptions = {}): Mounted {
  const store = new Store({ ...scenarioOf(host, text), ...scenario });
  const session: Session = {
    host,
    view: viewOf(host),
    standalone,
    openedAt: new Date().toISOString(),
    store,
    spotlight: new Spotlight(store),
  };
  const root = host.shadowRoot ?? host.attachShadow({ mode: "open" });
  root.adoptedStyleSheets = [createStyleSheet()];
  render(
    <SessionContext.Provider value={session}>
      <App />
    </SessionContext.Provider>,
    root,
  );
  const stopKeepingFocus = keepFocus(root);
  const unmount = (): void => {
    stopKeepingFocus();
    render(null, root);
  };
  return { store, unmount };
}
