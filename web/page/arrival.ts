declare global {
  interface Window {
    document$: { subscribe(listener: () => void): void };
  }
}

/** Runs `listener` for this page, and for each one that instant navigation brings. */
export function onEachPage(listener: () => void): void {
  window.document$.subscribe(listener);
}
