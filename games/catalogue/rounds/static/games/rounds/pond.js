/** The round at a glance: a lily pad for each question, across which the child's animal hops. */

import { el, fill, icon } from "/static/js/table/dom.js";
import { flyIn, pulse } from "/static/js/table/motion.js";
import { facesOf } from "/static/js/table/seats.js";

/** @import { View } from "./table.js" */

/** @typedef {{label: string, look: "ahead" | "star" | "again" | "passed"}} Pad */

/** A placement has a pad for each table, and says nothing of right or wrong. @param {View} view */
function padsOf({ purpose, tables, done, asking }) {
  if (purpose === "placement") {
    const each = [...new Set(tables)];
    const at = asking ? each.indexOf(asking.table) : each.length;
    return { at, pads: each.map((table, index) => /** @type {Pad} */ ({ label: `×${table}`, look: index < at ? "star" : "ahead" })) };
  }
  const pads = tables.map((_, number) => {
    const tries = done.filter((each) => each.number === number);
    const hasComeBack = tries.some(({ stage }) => stage === "again");
    const look = tries.some(({ scored }) => scored) ? "star" : hasComeBack ? "passed" : tries.length ? "again" : "ahead";
    return /** @type {Pad} */ ({ label: "", look });
  });
  return { at: asking?.number ?? pads.length, pads };
}

/** The rows wind, so that every hop is to a neighbour. @param {number} index @param {number} across */
function cellOf(index, across) {
  const [row, step] = [Math.floor(index / across), index % across];
  return `${row + 1} / ${row % 2 ? across - step : step + 1}`;
}

/** @param {Snapshot<View>} snapshot */
export function pond(snapshot) {
  const pet = document.querySelector(".companion .pet"); // a shared tablet has none
  const hopper = el("span.hopper", {}, pet?.cloneNode(true) ?? facesOf(snapshot, snapshot.seat ?? 0));
  const count = padsOf(snapshot.view).pads.length + 1;
  const [narrow, wide] = count <= 4 ? [count, count] : [Math.ceil(Math.sqrt(count * 1.3)), Math.ceil(count / (count > 7 ? 2 : 1))];
  const places = Array.from({ length: count }, (_, index) =>
    el("span.pad", { "--narrow": cellOf(index, narrow), "--wide": cellOf(index, wide), "--turn": `${index * 77}deg` }),
  );
  const sizes = { "--across-narrow": narrow, "--across-wide": wide, "--down-narrow": Math.ceil(count / narrow), "--down-wide": Math.ceil(count / wide) };
  const element = el("div.pond", { role: "img", ...sizes }, ...places);

  /** @param {View} view */
  async function show(view) {
    const { at, pads } = padsOf(view);
    const from = hopper.isConnected && hopper.parentElement !== places[at] ? hopper.getBoundingClientRect() : null;
    for (const [index, { look, label }] of [...pads, { look: "shore", label: "" }].entries()) {
      const place = places[index];
      if (place.dataset.look === look) continue;
      const sign = { star: "star", again: "again", shore: "crown" }[look];
      place.replaceChildren(sign ? icon(sign) : label);
      if (place.dataset.look && sign) pulse(place);
      place.dataset.look = look;
    }
    const reached = { done: pads.filter(({ look }) => look !== "ahead").length, all: pads.length };
    element.setAttribute("aria-label", fill(gettext("Lily pads: %(done)s of %(all)s"), reached));
    places[at].append(hopper);
    if (!from) return;
    hopper.classList.add("hopping");
    await flyIn(hopper, from);
    hopper.classList.remove("hopping");
  }

  return { element, show };
}
