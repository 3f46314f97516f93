/** A few soft tones. Off until a child asks for them. */

import { icon } from "./dom.js";

const TUNES = {
  card: [330],
  turn: [523, 659],
  jump: [392, 587],
  bust: [330, 262, 196],
  right: [523, 659, 784],
  star: [784, 1047, 1319],
  end: [523, 659, 784, 1047],
};

/** @type {AudioContext | null} */
let audio = null;

/** @param {HTMLElement} button @param {string} scope whose choice it is, so that the next child starts in silence */
export function offerSound(button, scope) {
  const key = `sound ${scope}`;
  /** @param {boolean} on */
  function set(on) {
    if (!on) audio?.close();
    audio = on ? (audio ?? new AudioContext()) : null; // iOS would want another tap for a new one
    button.setAttribute("aria-pressed", String(on));
    button.replaceChildren(icon(on ? "sound-on" : "sound-off"));
  }
  button.addEventListener("click", async () => {
    set(!audio);
    if (audio) localStorage.setItem(key, "on");
    else localStorage.removeItem(key);
    await audio?.resume();
    sound("turn");
  });
  document.addEventListener("click", wake);
  set(Boolean(localStorage.getItem(key)));
}

/** A new page may make no sound before its first tap. */
function wake() {
  audio?.resume();
}

/** @param {keyof typeof TUNES} name */
export function sound(name) {
  if (audio?.state !== "running") return; // or the tones would pile up, and all come at once
  for (const [index, frequency] of TUNES[name].entries()) {
    const start = audio.currentTime + index * 0.11;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.18, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.25);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.25);
  }
}
