import type { Edit } from "./format.ts";
import { reportTrouble } from "./notice.ts";
import { PREFIX, Shelf } from "./shelf.ts";

export type { Edit };

// Merely naming localStorage throws when the browser blocks it, so the shelf asks each time.
export const shelf = new Shelf(() => localStorage, reportTrouble);

const PLACE = "place/last";
const changes = new EventTarget();

export function readEdit(id: string): Edit | undefined {
  const entry = shelf.read(`edit/${id}`);
  return entry && { code: String(entry.code), original: String(entry.original) };
}

/** False means that the edit is only in memory; the reader has been told. */
export function saveEdit(id: string, { code, original }: Edit): boolean {
  return shelf.write(`edit/${id}`, { code, original });
}

export function clearEdit(id: string): void {
  if (readEdit(id)) shelf.write(`edit/${id}`, null);
}

export function isDone(id: string): boolean {
  return shelf.read(`done/${id}`) !== undefined;
}

export function markDone(id: string): void {
  shelf.write(`done/${id}`, {});
  announceProgress();
}

export function lastPage(): string | undefined {
  const entry = shelf.read(PLACE);
  return entry && String(entry.address);
}

/** Quiet on failure: someone who is only reading has nothing to lose yet. */
export function rememberPage(address: string): void {
  shelf.write(PLACE, { address }, { quietly: true });
}

export function announceProgress(): void {
  changes.dispatchEvent(new Event("progress"));
}

/** Calls `show` now, and after progress changes in this tab or another, until `signal` aborts. */
export function watchProgress(show: () => void, signal: AbortSignal): void {
  const elsewhere = ({ key }: StorageEvent) => {
    if (key === null || key.startsWith(`${PREFIX}done/`) || key === PREFIX + PLACE) show();
  };
  changes.addEventListener("progress", show, { signal });
  addEventListener("storage", elsewhere, { signal });
  // A page restored by Back has missed the storage events since it was left.
  addEventListener("pageshow", (event) => event.persisted && show(), { signal });
  show();
}
