/** Collects a child's three secret pictures, and signs in on the third. */

const form = document.getElementById("pictures");
const dots = [...document.querySelectorAll(".tapped i")];
/** @type {string[]} */
let tapped = [];

for (const button of form?.querySelectorAll("button") ?? []) {
  button.addEventListener("click", () => {
    if (tapped.length === dots.length || !(form instanceof HTMLFormElement)) return;
    const undo = tapped.includes(button.value);
    tapped = undo ? tapped.filter((name) => name !== button.value) : [...tapped, button.value];
    button.setAttribute("aria-pressed", String(!undo));
    dots.forEach((dot, index) => dot.classList.toggle("filled", index < tapped.length));
    if (tapped.length < dots.length) return;
    for (const value of tapped) {
      form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "picture", value }));
    }
    form.submit();
  });
}
