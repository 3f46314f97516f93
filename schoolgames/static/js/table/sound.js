/** A few soft tones. Off until a child asks for them, on every page. */

import { icon } from "./dom.js";

const TUNES = {
  card: [330],
  turn: [523, 659],
  bust: [330, 262],
  right: [523, 659, 784],
  star: [784, 1047, 1319],
  end: [523, 659, 784, 1047],
};

/** @type {AudioContext | null} */
let audio = null;

/** @param {HTMLElement} button */
export function offerSound(button) {
  button.addEventListener("click", () => {
    audio?.close();
    audio = audio ? null : new AudioContext();
    button.setAttribute("aria-pressed", String(Boolean(audio)));
    button.replaceChildren(icon(audio ? "sound-on" : "sound-off"));
    sound("turn");
  });
}

/** @param {keyof typeof TUNES} name */
export function sound(name) {
  if (!audio) return;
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
