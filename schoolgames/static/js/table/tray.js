/** The tray: it takes the hand's place for a question or some teaching, and leaves the table in view. */

import { announce, byId, el, icon } from "./dom.js";

/**
 * @param {string} kind
 * @param {string} label all that it asks, for a child who listens
 * @param {(() => void) | null} skip
 * @param {(Node | null | undefined | false)[]} parts
 */
export function trayPanel(kind, label, skip, ...parts) {
  const leave = skip && el("button.button.quiet.soft.skip", { "aria-label": gettext("Skip"), click: skip }, icon("cross"));
  return el(`section.panel.${kind}`, { "aria-label": label, tabindex: -1 }, ...parts, leave);
}

/** @param {HTMLElement | undefined} panel */
export function putOnTray(panel) {
  const tray = byId("tray");
  tray.hidden = !panel;
  tray.replaceChildren(...(panel ? [panel] : []));
  byId("table").classList.toggle("with-tray", Boolean(panel));
  if (!panel) return;
  panel.focus({ preventScroll: true });
  announce(panel.getAttribute("aria-label") ?? "");
}
