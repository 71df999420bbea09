// Pyodide as its own guide starts it: in a worker, with the wheel given to `loadPackage`.
import { loadPyodide } from "./pyodide.mjs";

addEventListener("message", async ({ data: { wheel, code } }) => {
  try {
    const pyodide = await loadPyodide();
    await pyodide.loadPackage(new URL(wheel, import.meta.url).href);
    pyodide.setStdout({ batched: (output) => postMessage({ output }) });
    pyodide.runPython(code);
  } catch (error) {
    postMessage({ error: String(error) });
  }
});
