"""What must hold for any quiz, and for any practice problem."""

import json

from playwright.sync_api import expect

CHOOSE_EACH = """(quiz) => [...quiz.querySelectorAll(".quiz-option")].map((option) => {
  option.querySelector("input").click();
  const shown = [...quiz.querySelectorAll(".quiz-reply")].filter((one) => one.checkVisibility());
  const verdict = option.querySelector(".quiz-verdict")?.textContent ?? "";
  const own = shown.length === 1 && option.contains(shown[0]);
  return [option.dataset.state, own ? shown[0].textContent.replace(verdict, "").trim() : ""];
})"""

# A number is typed as a reader would round it, unless the box asks for it exactly.
ANSWER_ALL = """(problem) => {
  const boxes = [...problem.querySelectorAll(".answer")];
  for (const box of boxes) {
    if (!box.dataset.key) {
      box.querySelector("[data-right] input").click();
      continue;
    }
    const { value, exact } = JSON.parse(box.dataset.key);
    const input = box.querySelector("input");
    input.value = exact ? String(value) : value.toPrecision(4);
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }
  problem.querySelector(".problem-check button").click();
  return boxes.filter((box) => box.dataset.state !== "right")
    .map((box) => `${box.querySelector("input").value} for ${box.innerText}`);
}"""


def check_quiz(quiz):
    states, replies = zip(*quiz.evaluate(CHOOSE_EACH), strict=True)
    assert set(states) == {"right", "wrong"}, f"its options are marked {states}"
    assert all(replies), f"an option shows no reply of its own: {replies}"


def check_problem(problem):
    count = 1 + len(json.loads(problem.get_attribute("data-instances") or "[]"))
    for number in range(1, count + 1):
        if number > 1:
            problem.locator(".problem-bar button").dispatch_event("click")
            expect(problem.locator(".problem-position")).to_have_text(f"Set {number} of {count}")
        refused = problem.evaluate(ANSWER_ALL)
        assert not refused, f"set {number} refuses {refused}"
        score = problem.locator(".problem-score").text_content()
        assert score == "Every part is right.", f"set {number} ends with {score!r}"
