/** Turns a list into one step at a time, for a replay or for the projector. */

const steps = [...document.querySelectorAll("[data-steps] > li")];
const controls = document.getElementById("stepper");
let current = 0;

/** @param {number | null} index null shows every step */
function show(index) {
  current = index ?? 0;
  steps.forEach((step, each) => step.toggleAttribute("hidden", index !== null && each !== index));
  const count = controls?.querySelector("output");
  if (count) count.textContent = index === null ? "" : `${index + 1} / ${steps.length}`;
}

for (const button of controls?.querySelectorAll("button") ?? []) {
  button.addEventListener("click", () => {
    const move = Number(button.value);
    show(move ? (current + move + steps.length) % steps.length : null);
  });
}
show(0);
