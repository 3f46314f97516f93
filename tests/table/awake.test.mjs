import assert from "node:assert/strict";
import { test } from "node:test";

import { fakeTime } from "./fake-time.mjs";

const HOUR_MS = 3600 * 1000;
let loads = 0;

/** Loads the script into a page whose wake lock is in the test's hands. */
async function open({ unattended = false, refuses = false, secure = true } = {}) {
  const page = { pass: fakeTime(), locks: new Set(), refuses };
  page.happen = (type) => document.dispatchEvent(new Event(type)) && page.pass();
  async function request() {
    if (page.refuses) throw new Error("NotAllowedError");
    const lock = new EventTarget();
    lock.release = () => page.locks.delete(lock) && lock.dispatchEvent(new Event("release"));
    page.locks.add(lock);
    return lock;
  }
  globalThis.document = Object.assign(new EventTarget(), { querySelector: () => unattended });
  Object.defineProperty(globalThis, "navigator", { value: secure ? { wakeLock: { request } } : {}, configurable: true });
  await import(`../../schoolgames/static/js/awake.js?${(loads += 1)}`);
  await page.pass();
  return page;
}

test("a table holds one lock while it is used, and lets an abandoned tablet sleep", async () => {
  const page = await open();
  await page.happen("click");
  assert.equal(page.locks.size, 1);
  await page.pass(HOUR_MS);
  assert.equal(page.locks.size, 0);
  await page.happen("click");
  assert.equal(page.locks.size, 1);
});

test("the projector stays on untouched, also after its tab was hidden", async () => {
  const page = await open({ unattended: true });
  for (const lock of page.locks) lock.release();
  await page.happen("visibilitychange");
  await page.pass(HOUR_MS);
  assert.equal(page.locks.size, 1);
});

test("a refusal is tried again at the next tap", async () => {
  const page = await open({ refuses: true });
  page.refuses = false;
  await page.happen("click");
  assert.equal(page.locks.size, 1);
});

test("over plain HTTP there is no lock, and no error", async () => {
  const page = await open({ secure: false });
  await page.happen("click");
  assert.equal(page.locks.size, 0);
});
