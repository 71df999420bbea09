import { element } from "../dom.ts";
import { dataTool } from "./data.ts";
import { lossCurveTool } from "./loss-curve.ts";
import { playgroundTool } from "./playground.ts";
// As text, because a stylesheet that is imported in the usual way reaches every lesson.
import styles from "./workbench.css" with { type: "text" };

const TOOLS = { data: dataTool, "loss-curve": lossCurveTool, playground: playgroundTool };

/** `leaving` is aborted when the reader goes to another page. */
export function open(root: HTMLElement, leaving: AbortSignal): void {
  root.append(element("style", {}, styles));
  TOOLS[root.dataset.tool as keyof typeof TOOLS](root, leaving);
}
