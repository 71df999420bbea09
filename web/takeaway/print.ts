const UNDRAWN = `course-lab:not([data-state="ready"], [data-state="error"]),
  cell-chart:not(:has(svg, .cell-note))`;
const LONGEST_WAIT_MS = 30_000;

/** The checkbox works by CSS alone, so it also governs the browser's own Print command. */
export class CoursePrint extends HTMLElement {
  constructor() {
    super();
    const button = this.querySelector("button");
    button?.addEventListener("click", async () => {
      button.textContent = "Drawing the pictures…";
      await picturesDrawn();
      button.textContent = "Print";
      if (this.isConnected) print();
    });
  }
}

async function picturesDrawn(): Promise<void> {
  const deadline = performance.now() + LONGEST_WAIT_MS;
  while (document.querySelector(UNDRAWN) && performance.now() < deadline) {
    await new Promise(requestAnimationFrame);
  }
}
