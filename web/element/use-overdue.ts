import { useEffect, useState } from "preact/hooks";

/** A wait that is shorter than this is not shown. */
export const pauseMs = 150;

/** True once `waiting` has lasted that long. */
export function useOverdue(waiting: boolean, patienceMs: number): boolean {
  const [overdue, setOverdue] = useState(false);
  useEffect(() => {
    setOverdue(false);
    if (!waiting) return;
    const timer = setTimeout(() => setOverdue(true), patienceMs);
    return () => clearTimeout(timer);
  }, [waiting, patienceMs]);
  return waiting && overdue;
}

/**
 * The attributes of something that is out of date. It fades only after a pause, so that an answer that keeps up with
 * typing does not flicker. With a delay in CSS, the browser would paint it all again at each key.
 */
export function useBusy(busy: boolean): { "aria-busy": boolean; "data-faded"?: boolean } {
  return { "aria-busy": busy, "data-faded": useOverdue(busy, pauseMs) || undefined };
}
