/**
 * Small conveniences for ordinary pages, switched on by data attributes.
 * Not a module: it must run before the page is drawn, or on slow Wi-Fi a quick tap would go unheard.
 */
{
  const DOUBLE_TAP_MS = 1500;

  const guessTimeZone = () => {
    const select = document.querySelector("select[data-guess-time-zone]");
    if (!(select instanceof HTMLSelectElement) || document.querySelector(".errorlist")) return;
    const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
    if ([...select.options].some((option) => option.value === zone)) select.value = zone;
  };

  /**
   * The curriculum follows the school's language, until it has been chosen by hand.
   * @param {HTMLSelectElement} changed
   */
  const followLanguage = (changed) => {
    const select = changed.form?.querySelector("select[data-by-language]");
    if (!(select instanceof HTMLSelectElement)) return;
    if (changed === select) delete select.dataset.byLanguage;
    else if (changed.name === "language") select.value = JSON.parse(select.dataset.byLanguage ?? "{}")[changed.value];
  };

  /** `data-shown-when="who=chosen"` shows a part of a form only while a field has that value (or one of `a,b`). */
  const showChosenParts = () => {
    for (const part of document.querySelectorAll("[data-shown-when]")) {
      const form = part.closest("form");
      if (!form || !(part instanceof HTMLElement)) continue;
      const [name, values] = (part.dataset.shownWhen ?? "").split("=");
      part.hidden = !new FormData(form).getAll(name).some((value) => values.split(",").includes(String(value)));
      // A half-typed value in a part that no longer applies must not stop the form.
      for (const field of part.hidden ? part.querySelectorAll("input, textarea") : []) {
        const isField = field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement;
        if (isField && !field.validity.valid) field.value = field.defaultValue;
      }
    }
  };

  /** Opens every folded or switched-off part around an element. @param {Element} element */
  const reveal = (element) => {
    for (let part = element.parentElement; part; part = part.parentElement) {
      if (part instanceof HTMLDetailsElement) part.open = true;
      if (part.matches("[data-shown-when]")) part.hidden = false;
    }
  };

  // On a phone the reason for a refusal is often below the fold.
  const showFirstError = () => {
    document.querySelectorAll(".errorlist").forEach(reveal);
    document.querySelector(".errorlist, .notice.error")?.scrollIntoView({ block: "center" });
  };

  // A browser that cannot point at an invalid field refuses the form without a word.
  document.addEventListener("invalid", ({ target }) => target instanceof Element && reveal(target), true);

  document.addEventListener("htmx:afterSwap", () => {
    const isTyping = document.activeElement?.matches("textarea, input[type=text]");
    if (!isTyping) showFirstError();
  });

  document.addEventListener("DOMContentLoaded", () => {
    guessTimeZone();
    showChosenParts();
    showFirstError();
  });

  document.addEventListener("change", ({ target }) => {
    showChosenParts();
    if (target instanceof HTMLSelectElement) followLanguage(target);
    const form = target instanceof Element && target.closest("form[data-submit-on-change]");
    if (form instanceof HTMLFormElement) form.submit();
  });

  document.addEventListener("click", (event) => {
    if (!(event.target instanceof Element)) return;
    if (event.target.closest("[data-print]")) window.print();
    const copier = event.target.closest("[data-copy]");
    const field = copier && document.getElementById(copier.getAttribute("data-copy") ?? "");
    if (copier && field instanceof HTMLInputElement) {
      field.select();
      // Plain-HTTP pages have no navigator.clipboard.
      if (document.execCommand("copy")) copier.textContent = copier.getAttribute("data-copied");
    }
    const question = event.target.closest("[data-confirm]")?.getAttribute("data-confirm");
    if (question && !window.confirm(question)) event.preventDefault();
  });

  let submittedAt = -Infinity;
  document.addEventListener("submit", (event) => {
    if (!(event.target instanceof HTMLFormElement) || event.target.method !== "post") return;
    if (performance.now() - submittedAt < DOUBLE_TAP_MS) event.preventDefault();
    else submittedAt = performance.now();
    // A second tap during slow work would drop the answer to the first.
    if (!event.defaultPrevented) event.target.querySelector("[data-once]")?.setAttribute("disabled", "");
  });

  // Safari restores pages from memory despite no-store, and the last child's page must not return.
  window.addEventListener("pageshow", (event) => {
    if (event.persisted) location.reload();
  });

  // A wall that has stopped must not look like a class that has.
  document.addEventListener("htmx:afterRequest", (event) => {
    const { status } = /** @type {CustomEvent} */ (event).detail.xhr;
    document.getElementById("out-of-date")?.toggleAttribute("hidden", status > 0 && status < 500);
  });

  // A server that says why it cannot answer is believed before a guess about the connection.
  document.addEventListener("htmx:afterRequest", (event) => {
    const { xhr } = /** @type {CustomEvent} */ (event).detail;
    const cause = xhr.status === 503 && xhr.getResponseHeader("Content-Type")?.startsWith("text/plain") && xhr.responseText;
    for (const notice of document.querySelectorAll("#out-of-date, [data-problem=failed]")) {
      if (!(notice instanceof HTMLElement)) continue;
      notice.dataset.guess ??= notice.textContent ?? "";
      const text = cause || notice.dataset.guess;
      if (notice.textContent !== text) notice.textContent = text;
    }
  }, true);

  // A page that refreshes itself must not throw a wide grid back to its first column.
  document.addEventListener("htmx:beforeSwap", () => {
    const scrolled = [...document.querySelectorAll(".scroller")].map(({ id, scrollLeft }) => ({ id, scrollLeft }));
    const restore = () => scrolled.forEach(({ id, scrollLeft }) => document.getElementById(id)?.scrollTo(scrollLeft, 0));
    document.addEventListener("htmx:afterSwap", restore, { once: true });
  });
}
