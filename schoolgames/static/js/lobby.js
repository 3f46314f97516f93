import { followLesson } from "./follow.js";

document.addEventListener("lesson-paused", (event) => {
  const cover = /** @type {HTMLDialogElement} */ (document.getElementById("lesson-paused"));
  const isPaused = /** @type {CustomEvent<boolean>} */ (event).detail;
  if (!window.HTMLDialogElement) cover.toggleAttribute("open", isPaused); // Safari before 15.4
  else if (!isPaused) cover.close();
  else if (!cover.open) cover.showModal();
});

followLesson();
