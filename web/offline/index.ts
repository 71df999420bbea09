import "./offline.css";
import type { OfflinePanel } from "./panel.ts";

/** One page has this element, so its code is a chunk of its own. */
class CourseOffline extends HTMLElement {
  private panel?: OfflinePanel;

  async connectedCallback(): Promise<void> {
    const code = await import("./panel.ts").catch(() => undefined);
    if (!code) this.textContent = "This part could not be loaded. Reload the page.";
    else if (this.isConnected) this.panel ??= new code.OfflinePanel(this);
  }

  disconnectedCallback(): void {
    this.panel?.close();
    this.panel = undefined;
  }
}

customElements.define("course-offline", CourseOffline);
