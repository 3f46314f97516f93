/** In a lesson one page shows table after table, so what a module remembers of a game must go with it. */

/** @type {(() => void)[]} */
const forgetters = [];

/** Call it once, as the module loads. @param {() => void} forget run each time that a table is taken down */
export function onTakeDown(forget) {
  forgetters.push(forget);
}

export function forgetTable() {
  for (const forget of forgetters) forget();
}
