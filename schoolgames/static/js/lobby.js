import { followLesson } from "./follow.js";

document.addEventListener("lesson-paused", (event) => {
  const cover = /** @type {HTMLDialogElement} */ (document.getElementById("lesson-paused"));
  if (!(/** @type {CustomEvent} */ (event).detail)) cover.close();
  else if (!cover.open) cover.showModal();
});

followLesson();
