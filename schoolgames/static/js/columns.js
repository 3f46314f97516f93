/** The column check: two minutes of adding five numbers. It says nothing of right or wrong. */

import { byId, el, wait } from "./table/dom.js";

/** @typedef {{kind: string, columns: number[][], answers: number[], seconds_left: number}} Minute */

const page = byId("columns");
const typed = byId("typed");
/** @type {Minute | null} */
let minute = null;

/** @param {object} message */
async function send(message) {
  const headers = { "X-CSRFToken": page.dataset.csrf ?? "" };
  for (;;) {
    try {
      const response = await fetch("", { method: "POST", headers, body: JSON.stringify(message) });
      if (response.redirected || response.status === 403) location.reload();
      return await response.json();
    } catch {
      await wait(1000); // the Wi-Fi will be back
    }
  }
}

function showColumn() {
  const column = minute?.columns[minute.answers.length] ?? [];
  byId("column").replaceChildren(...column.map((number) => el("li", {}, String(number))));
  typed.textContent = "";
}

/** @param {string} key */
function press(key) {
  if (!minute) return;
  const text = typed.textContent ?? "";
  if (/^\d$/.test(key)) typed.textContent = (text + key).slice(0, 2);
  if (key === "Backspace") typed.textContent = text.slice(0, -1);
  if (key !== "Enter" || !text) return;
  minute.answers.push(Number(text));
  send({ kind: minute.kind, answers: minute.answers });
  showColumn();
}

/** @param {Minute | {parts_left: number}} state */
async function show(state) {
  minute = "kind" in state ? state : null;
  const stage = "kind" in state ? "sums" : `left-${state.parts_left}`;
  for (const part of page.children) part.toggleAttribute("hidden", part.id !== stage);
  if (!minute) return;
  const running = minute;
  showColumn();
  byId("sums").focus();
  await wait(running.seconds_left * 1000 + 100);
  minute = null;
  show(await send({ kind: running.kind, answers: running.answers }));
}

for (const button of page.querySelectorAll("button")) {
  button.addEventListener("click", async () => {
    if (button.value) return press(button.value);
    button.disabled = true;
    show(await send({ start: true }));
  });
}
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.target instanceof HTMLButtonElement)) press(event.key);
});
show(JSON.parse(byId("state").textContent ?? ""));
