/** Children who each have a seat and pass one tablet round. A hand shows only once its child taps. */

import { announce, dialog, el, fill } from "./dom.js";
import { facesOf, nameOf } from "./seats.js";

/** @param {Snapshot} snapshot */
export const isShared = (snapshot) => snapshot.also.length > 0;

/** The snapshot with the given seat of this device in front. @param {Snapshot} snapshot @param {number | null} holder */
export function through(snapshot, holder) {
  const wanted = snapshot.also.find((other) => other.seat === holder);
  if (!wanted) return snapshot;
  const { seat, view, aids, question } = snapshot;
  const also = [{ seat, view, aids, question }, ...snapshot.also.filter((other) => other !== wanted)];
  return { ...snapshot, ...wanted, also };
}

/** Who should hold the tablet now, if anyone must. @param {Snapshot} snapshot @param {number | null} holder */
export function seatThatIsNeeded(snapshot, holder) {
  if (snapshot.question && snapshot.seat === holder) return holder;
  const seats = [snapshot, ...snapshot.also];
  const needed = seats.find((own) => own.seat === snapshot.turn) ?? seats.find((own) => own.question);
  return needed?.seat ?? null;
}

/** @param {Snapshot} snapshot @param {number} seat */
export function askToPass(snapshot, seat) {
  const name = nameOf(snapshot, seat);
  const title = fill(gettext("Pass the tablet to %(name)s"), { name });
  announce(title);
  return new Promise((resolve) => {
    const button = el("button.button.big.sunny", { click: resolve }, fill(gettext("I am %(name)s"), { name }));
    dialog("handover", title, facesOf(snapshot, seat), button);
  });
}
