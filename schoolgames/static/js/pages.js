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

/** `data-shown-when="who=chosen"` shows a part of a form only while a field has that value (or one of `a,b`). */
function showChosenParts() {
  for (const part of document.querySelectorAll("[data-shown-when]")) {
    const form = part.closest("form");
    if (!form || !(part instanceof HTMLElement)) continue;
    const [name, values] = (part.dataset.shownWhen ?? "").split("=");
    part.hidden = !new FormData(form).getAll(name).some((value) => values.split(",").includes(String(value)));
  }
}
document.addEventListener("change", showChosenParts);
showChosenParts();

document.addEventListener("click", (event) => {
  const button = event.target instanceof Element && event.target.closest("[data-confirm]");
  if (button && !window.confirm(button.getAttribute("data-confirm") ?? "")) event.preventDefault();
});

const DOUBLE_TAP_MS = 1500;
let submittedAt = -Infinity;
document.addEventListener("submit", (event) => {
  if (!(event.target instanceof HTMLFormElement) || event.target.method !== "post") return;
  if (performance.now() - submittedAt < DOUBLE_TAP_MS) event.preventDefault();
  else submittedAt = performance.now();
});

// Safari restores pages from memory despite no-store, and the last child's page must not return.
window.addEventListener("pageshow", (event) => {
  if (event.persisted) location.reload();
});

for (const form of document.querySelectorAll("form[data-submit-on-change]")) {
  form.addEventListener("change", () => form instanceof HTMLFormElement && form.submit());
}

// A page that refreshes itself must not throw a wide grid back to its first column.
document.addEventListener("htmx:beforeSwap", () => {
  const scrolled = [...document.querySelectorAll(".scroller")].map(({ id, scrollLeft }) => ({ id, scrollLeft }));
  const restore = () => scrolled.forEach(({ id, scrollLeft }) => document.getElementById(id)?.scrollTo(scrollLeft, 0));
  document.addEventListener("htmx:afterSwap", restore, { once: true });
});
