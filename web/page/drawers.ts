import { onEachPage } from "./arrival.ts";

function openLinkedDrawer(hash = location.hash): void {
  const target = document.getElementById(decodeURIComponent(hash.slice(1)));
  if (!target?.closest("details")) return;
  for (let node: Element | null = target; node; node = node.parentElement) {
    if (node instanceof HTMLDetailsElement) node.open = true;
  }
  target.scrollIntoView();
}

onEachPage(() => openLinkedDrawer());
addEventListener("hashchange", () => openLinkedDrawer());
// Instant navigation follows a link within the page without a hashchange.
document.addEventListener("click", ({ target }) => {
  const link = target instanceof Element ? target.closest("a") : null;
  if (link?.hash && link.pathname === location.pathname) openLinkedDrawer(link.hash);
});
