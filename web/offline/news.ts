/** What the service worker and the page agree on. `root` is the site's address. */

export type News = { share: number } | { problem: string };

/** The name of the cache, and of the channel for news. One host may hold several courses. */
export function copyName(root: string): string {
  return `gradients-that-work ${root}`;
}
