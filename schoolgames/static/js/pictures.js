/** Collects a child's three secret pictures, and signs in on the third. Like pages.js, it runs before they are drawn. */
{
  /** @type {string[]} */
  let tapped = [];

  document.addEventListener("click", ({ target }) => {
    const button = target instanceof Element && target.closest("#pictures button");
    const dots = document.querySelectorAll(".tapped i");
    if (!(button instanceof HTMLButtonElement) || !button.form || tapped.length === dots.length) return;
    const undo = tapped.includes(button.value);
    tapped = undo ? tapped.filter((name) => name !== button.value) : [...tapped, button.value];
    button.setAttribute("aria-pressed", String(!undo));
    dots.forEach((dot, index) => dot.classList.toggle("filled", index < tapped.length));
    if (tapped.length < dots.length) return;
    for (const value of tapped) {
      button.form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "picture", value }));
    }
    button.form.submit();
  });
}
