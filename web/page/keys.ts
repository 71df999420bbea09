// Material listens on the window for n, p, s, f and others, even while a control has focus.
document.addEventListener("keydown", (event) => {
  const inside = "course-lab, py-cell, course-quiz, course-problem, course-term, [data-keeps-keys]";
  if (event.composedPath().some((node) => node instanceof Element && node.matches(inside))) {
    event.stopPropagation();
  }
});
