import assert from "node:assert/strict";
import { test } from "node:test";

import { TURNS_A_ROUND, Tablet } from "./tablet.mjs";

test("a new snapshot shows no hand behind the hand-over", async () => {
  const tablet = new Tablet([0, 1]);
  assert.deepEqual(await tablet.taps(2), ["turn 0", "handover 1"]);
  tablet.change(() => {});
  assert.deepEqual([tablet.shows, tablet.screen.snapshot.view], ["handover 1", null]);
});

test("a tablet that has been passed on does not go back to the last hand when a bot steps in", async () => {
  const tablet = new Tablet([0, 1]);
  await tablet.taps(2);
  tablet.botPlays();
  await tablet.pass(2000);
  assert.equal(tablet.shows, "handover 0");
});

test("a friend from another table gets a hand-over", async () => {
  const tablet = new Tablet([0], { friendElsewhere: true });
  assert.deepEqual([tablet.shows, ...(await tablet.taps(1))], ["handover 0", "turn 0"]);
});

test("the child who stays gets a hand-over when the holder moves to another tablet", async () => {
  const tablet = new Tablet([0, 1]);
  await tablet.tap();
  tablet.change((server) => (server.own = [1]));
  assert.equal(tablet.shows, "handover 1");
});

test("after a pause a shared tablet asks who has it", async () => {
  const tablet = new Tablet([0, 1]);
  await tablet.tap();
  tablet.pause(true);
  assert.equal(tablet.shows, "paused");
  tablet.pause(false);
  assert.equal(tablet.shows, "handover 0");
});

test("a question that is answered just after Pause is asked again", async () => {
  const tablet = new Tablet([0]);
  tablet.server.asks = true;
  await tablet.tap();
  tablet.tap(0);
  tablet.pause(true);
  await tablet.pass(2000);
  tablet.pause(false);
  assert.deepEqual([tablet.shows, ...(await tablet.taps(2))], ["question 0", "feedback 0", "watching 0"]);
});

test("a bot may play a round's last turn while the hand-over is up, and each child sees their own recap", async () => {
  const tablet = new Tablet([0, 1]);
  tablet.botPlays(TURNS_A_ROUND - 1);
  assert.equal(tablet.shows, "handover 1");
  tablet.botPlays();
  assert.deepEqual(await tablet.taps(4), ["recap 0", "handover 1", "recap 1", "watching 1"]);
});

test("in a lesson the last recap leaves time for the ending", async () => {
  const tablet = new Tablet([0], { rounds: 1, breakMs: 60000 });
  tablet.botPlays(TURNS_A_ROUND);
  await tablet.pass(44000);
  assert.deepEqual([tablet.shows, tablet.screen.hidesScores], ["recap 0", true]);
  await tablet.pass(5000);
  tablet.change(() => {});
  assert.deepEqual([tablet.shows, tablet.screen.hidesScores], ["ending 0", false]);
});

test("a table that has been taken down paints and sends no more", async () => {
  const tablet = new Tablet([0], { rounds: 1, breakMs: 60000 });
  tablet.botPlays(TURNS_A_ROUND);
  await tablet.pass(5000);
  tablet.table.close();
  tablet.table.page.paint = () => assert.fail("painted");
  tablet.change(() => {});
  await tablet.table.play({ type: "play", card: 1 });
  await tablet.pass(60000);
  assert.deepEqual(tablet.sent, []);
});

test("children on one tablet share a lesson's break", async () => {
  const tablet = new Tablet([0, 1], { rounds: 1, breakMs: 60000 });
  tablet.botPlays(TURNS_A_ROUND);
  await tablet.tap(22000);
  assert.equal(tablet.shows, "recap 0");
  await tablet.pass(1000);
  assert.equal(tablet.shows, "handover 1");
});

test("a recap waits for the child, unless classmates wait for their card", async () => {
  const shown = [];
  for (const [rounds, children] of [[1, [0]], [2, [0]], [2, [0, 1]]]) {
    const tablet = new Tablet([0], { rounds, children });
    tablet.botPlays(TURNS_A_ROUND);
    await tablet.pass(60000);
    assert.equal(tablet.shows, "recap 0");
    if (rounds > 1) tablet.botPlays(2);
    await tablet.pass(10000);
    shown.push(tablet.shows);
  }
  assert.deepEqual(shown, ["recap 0", "recap 0", "turn 0"]);
});

test("a friend who has walked off does not hold up the ending", async () => {
  const tablet = new Tablet([0, 1], { rounds: 1 });
  tablet.botPlays(TURNS_A_ROUND);
  assert.deepEqual(await tablet.taps(2), ["recap 0", "handover 1"]);
  await tablet.pass(20000);
  assert.equal(tablet.shows, "ending");
});

test("a pause between games covers the ending", async () => {
  const tablet = new Tablet([0], { rounds: 1, breakMs: 20000 });
  tablet.botPlays(TURNS_A_ROUND);
  await tablet.pass(30000);
  tablet.table.update({ lessonPaused: true });
  assert.equal(tablet.shows, "paused");
  tablet.table.update({ lessonPaused: false });
  assert.equal(tablet.shows, "ending 0");
});

test("a stall on a hand-over, a turn or a question gets a nudge, and watching gets none", async () => {
  const tablet = new Tablet([0], { friendElsewhere: true });
  tablet.server.asks = true;
  const nudges = {};
  for (let step = 0; step < 5; step += 1) {
    assert.equal(tablet.screen.nudge, false);
    await tablet.pass(20000);
    nudges[tablet.shows] = tablet.screen.nudge;
    await tablet.tap();
  }
  assert.deepEqual(nudges, { "handover 0": true, "turn 0": true, "question 0": true, "feedback 0": true, "watching 0": false });
});

test("a double tap on the hand-over plays no card, and thinking is timed from when it could", async () => {
  const tablet = new Tablet([0, 1]);
  await tablet.pass(9000);
  await tablet.tap(100);
  await tablet.tap(250 + 1200);
  await tablet.tap(0);
  await tablet.tap();
  assert.deepEqual(tablet.sent.map(({ think_ms }) => think_ms), [1200]);
});

test("on the projector the teacher plays for every team, and is never nudged", async () => {
  const tablet = new Tablet([null]);
  tablet.table.receive({ ...tablet.server.snapshot(), seq: 3, bot_level: null });
  await tablet.pass(20000);
  assert.deepEqual([tablet.shows, tablet.screen.nudge], ["turn", false]);
});

test("a child who is working against a clock is not told that there is no rush", async () => {
  const tablet = new Tablet([0]);
  tablet.table.receive({ ...tablet.server.snapshot(), seq: 3, view: { hand: "secret 0", clock: {} } });
  await tablet.pass(20000);
  assert.deepEqual([tablet.shows, tablet.screen.nudge], ["turn 0", false]);
});

test("a refused move says why for a moment", async () => {
  const tablet = new Tablet([0]);
  tablet.tap(0);
  tablet.botPlays();
  await tablet.pass(1000);
  assert.equal(tablet.screen.refusal, "Too late.");
  await tablet.pass(4000);
  assert.equal(tablet.screen.refusal, null);
});

test("an animation that fails stops nothing", async (context) => {
  context.mock.method(console, "error", () => {});
  const tablet = new Tablet([1]);
  tablet.table.page.animate = () => Promise.reject(new Error("no such card"));
  tablet.botPlays();
  await tablet.pass();
  assert.equal(tablet.shows, "turn 1");
});

test("whatever happens in whatever order, no child sees another's hand and the game can finish", async () => {
  for (let seed = 1; seed <= 500; seed += 1) {
    let value = seed * 7919;
    const pick = (choices) => choices[(value = (value * 48271) % 2147483647) % choices.length];
    const seatings = [[0], [2], [0, 1], [1, 3], [0, 2, 3]];
    const tablet = new Tablet(pick(seatings), { friendElsewhere: pick([true, false, false]), owesIntro: pick([true, false]), rounds: 3, hasRecaps: seed <= 300 });
    const { server } = tablet;
    const tap = () => tablet.tap(pick([0, 150, 2000]));
    const bot = () => server.turn !== null && !server.paused && tablet.botPlays();
    const stale = server.snapshot();
    const happenings = [
      ...[tap, tap, tap, tap, bot, bot],
      () => tablet.pause(server.status === "playing" && !server.paused),
      () => tablet.pause(false),
      () => tablet.change(() => {}),
      () => tablet.table.receive(stale),
      () => tablet.pass(pick([100, 800, 21000])),
      () => (server.asks = !server.asks),
      () => (server.slips = !server.hasRecaps && !server.slips),
      () => (server.children = pick([[0, 1, 2, 3], server.own])),
      () => (tablet.latencyMs = pick([10, 400, 5000])),
      () => tablet.isShared && tablet.change(() => (server.own = pick(seatings))),
      () => seed % 10 === 0 && tablet.change(() => Object.assign(server, { status: "stopped", paused: false })),
    ];
    for (let step = 0; step < 50; step += 1) await pick(happenings)();

    // From here no bot plays for a child, so the game ends only if the tablet lets them play.
    tablet.pause(false);
    for (let step = 0; step < 200 && tablet.screen.cover?.kind !== "ending"; step += 1) {
      if (!server.own.includes(server.turn)) bot();
      if (server.isPlayedOut) tablet.change(() => server.finishIfOver());
      await tablet.tap(3000);
    }
    assert.equal(tablet.screen.cover?.kind, "ending", `seed ${seed}`);
  }
});

const WITH_STARS = { hasRecaps: false, asks: true };
const CLASSMATES = { children: [0, 1, 2, 3] };

test("against robots a miss is taught, and the star is settled, before the next card", async () => {
  const tablet = new Tablet([0], { ...WITH_STARS, slips: true });
  assert.deepEqual(await tablet.taps(1), ["miss 0"]);
  tablet.botPlays(3);
  await tablet.pass(4000);
  assert.deepEqual([tablet.shows, ...(await tablet.taps(3))], ["miss 0", "question 0", "feedback 0", "turn 0"]);
});

test("a child who does not know a typed answer is taught it", async () => {
  const tablet = new Tablet([0], WITH_STARS);
  const reply = tablet.server.reply.bind(tablet.server);
  await tablet.tap();
  tablet.server.reply = (message) => ({ ...reply(message), verdict: "skipped" });
  tablet.table.answer({ type: "recall", answer: null });
  await tablet.pass(2000);
  assert.equal(tablet.shows, "feedback 0");
});

test("with classmates the tray steps aside for the turn, and returns with its time flagged", async () => {
  const tablet = new Tablet([0], { ...WITH_STARS, ...CLASSMATES });
  assert.deepEqual(await tablet.taps(1), ["question 0"]);
  const { key } = tablet.screen.tray;
  tablet.botPlays(3);
  await tablet.pass(4000);
  assert.deepEqual([tablet.shows, ...(await tablet.taps(1)), tablet.screen.tray.key], ["turn 0", "question 0", key]);
  await tablet.tap();
  assert.equal(tablet.sent.at(-1).interrupted, true);
});

test("a finger on its way to the tray plays no card when that steps aside", async () => {
  const tablet = new Tablet([0], { ...WITH_STARS, ...CLASSMATES });
  await tablet.tap();
  tablet.botPlays(3);
  while (tablet.screen.tray) await tablet.pass(10);
  await tablet.pass(500);
  await tablet.tap(0);
  assert.equal(tablet.sent.length, 1);
});

test("on a shared tablet a miss waits for its own child, behind a friend's turn", async () => {
  const tablet = new Tablet([0, 1], { hasRecaps: false, slips: true, ...CLASSMATES });
  assert.deepEqual(await tablet.taps(6), ["turn 0", "handover 1", "turn 1", "miss 1", "handover 0", "miss 0"]);
});

test("the ending of a shared tablet praises each of its children", async () => {
  const tablet = new Tablet([0, 1], { hasRecaps: false, rounds: 1 });
  tablet.botPlays(TURNS_A_ROUND);
  await tablet.pass(5000);
  assert.deepEqual(tablet.screen.cover.praise.map(({ seat }) => seat), [0, 1]);
});

test("feedback for a child who has moved to another tablet does not block a friend's question", async () => {
  const tablet = new Tablet([0, 2], WITH_STARS);
  assert.deepEqual(await tablet.taps(3), ["turn 0", "question 0", "feedback 0"]);
  tablet.change((server) => (server.own = [2]));
  tablet.botPlays();
  assert.deepEqual(await tablet.taps(3), ["turn 2", "question 2", "feedback 2"]);
});
