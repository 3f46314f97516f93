/** Small conveniences for ordinary pages, switched on by data attributes. */

for (const select of document.querySelectorAll("select[data-guess-time-zone]")) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const untouched = !document.querySelector(".errorlist");
  if (select instanceof HTMLSelectElement && untouched) {
    if ([...select.options].some((option) => option.value === zone)) select.value = zone;
  }
}

for (const button of document.querySelectorAll("[data-print]")) {
  button.addEventListener("click", () => window.print());
}

/** `data-shown-when="who=chosen"` shows a part of a form only while a field has that value. */
function showChosenParts() {
  for (const part of document.querySelectorAll("[data-shown-when]")) {
    const form = part.closest("form");
    if (!form || !(part instanceof HTMLElement)) continue;
    const [name, value] = (part.dataset.shownWhen ?? "").split("=");
    part.hidden = !new FormData(form).getAll(name).includes(value);
  }
}
document.addEventListener("change", showChosenParts);
showChosenParts();

const DOUBLE_TAP_MS = 1500;
let submittedAt = -Infinity;
document.addEventListener("submit", (event) => {
  const question = event.target instanceof HTMLElement && event.target.dataset.confirm;
  const doubled = performance.now() - submittedAt < DOUBLE_TAP_MS;
  if (doubled || (question && !window.confirm(question))) event.preventDefault();
  else submittedAt = performance.now();
});

// Safari restores pages from memory despite no-store, and the last child's page must not return.
window.addEventListener("pageshow", (event) => {
  if (event.persisted) location.reload();
});
