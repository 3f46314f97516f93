/** Building elements. Text always goes in as text, never as markup. */

import { hush, speak } from "./speech.js";

export const STATIC = new URL("../../", import.meta.url).pathname;

/**
 * @param {string} tag with classes, like "p.soft.small"
 * @param {Record<string, string | number | boolean | EventListener | undefined>} [attributes]
 *   "--x" sets a style variable, and a function listens for the event of that name
 * @param {(Node | string | null | undefined | false)[]} children
 */
export function el(tag, attributes = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  element.classList.add(...classes.filter(Boolean));
  for (const [key, value] of Object.entries(attributes)) {
    if (value === undefined) continue;
    if (typeof value === "function") element.addEventListener(key, value);
    else if (key.startsWith("--")) element.style.setProperty(key, String(value));
    else element.setAttribute(key, String(value));
  }
  for (const child of children) if (child) element.append(child);
  return element;
}

/** @param {string} name */
export function icon(name) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  const use = document.createElementNS("http://www.w3.org/2000/svg", "use");
  use.setAttribute("href", `${STATIC}icons.svg#${name}`);
  svg.setAttribute("class", "icon");
  svg.setAttribute("aria-hidden", "true");
  svg.append(use);
  return svg;
}

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}`);
  return element;
}

/** @param {string} message @param {object} values */
export const fill = (message, values) => interpolate(message, values, true);

/** @param {number} ms */
export const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Says what is happening, to a screen reader and to the read-aloud aid. @param {string} text */
export function announce(text) {
  speak(text);
  const log = byId("announcements");
  log.append(el("p", {}, text));
  if (log.children.length > 5) log.firstElementChild?.remove();
}

/** What was said to one child is not for the next. */
export function forgetAnnouncements() {
  hush();
  byId("announcements").replaceChildren();
}

/** A panel to lay over the table. @param {string} kind @param {string} title @param {(Node | null | undefined | false)[]} parts */
export function dialog(kind, title, ...parts) {
  const attributes = { role: "dialog", "aria-labelledby": "dialog-title", tabindex: -1 };
  return el(`section.panel.stack.centred.${kind}`, attributes, el("h2", { id: "dialog-title" }, title), ...parts);
}
