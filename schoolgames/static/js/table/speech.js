/** The read-aloud aid. Only voices on the device are used: the others would send names away. */

let wanted = false;

/** @param {boolean} on */
export function readAloud(on) {
  wanted = on && "speechSynthesis" in window;
}

export function hush() {
  if (wanted) speechSynthesis.cancel();
}

/** @param {string} text */
export function speak(text) {
  if (!wanted) return;
  const language = document.documentElement.lang;
  const voice = speechSynthesis.getVoices().find((v) => v.localService && v.lang.startsWith(language));
  if (!voice) return;
  if (speechSynthesis.pending) speechSynthesis.cancel(); // keep up with the table
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang }));
}
