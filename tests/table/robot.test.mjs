import assert from "node:assert/strict";
import { test } from "node:test";

import { storyOf } from "../../schoolgames/static/js/robot-story.js";

const story = (lesson, isSplashing = false) => storyOf({ phase: "games", playing: 3, finish: 100, record: 0, ...lesson }, isSplashing);

test("the robot grows more worried on its way to the pond", () => {
  assert.deepEqual([0, 40, 90].map((metres) => story({ metres }).mood), ["smug", "straining", "worried"]);
  assert.equal(story({ metres: 90 }).line, "nearly");
});

test("it falls in before a bigger one starts from the beginning", () => {
  const [falling, next] = [story({ metres: 100 }, true), story({ metres: 100 })];
  assert.deepEqual([falling.line, falling.along, falling.beaten], ["splash", 1, 0]);
  assert.deepEqual([next.line, next.along, next.beaten], ["next", 0, 1]);
});

test("the finale waits for the last table, and comes however far the class got", () => {
  assert.equal(story({ metres: 30, phase: "last" }).line, "last");
  assert.equal(story({ metres: 30, phase: "last", playing: 0 }).line, "finale");
  assert.equal(story({ metres: 30, phase: "ended" }).line, "finale");
  assert.equal(story({ metres: 30, playing: 0 }).line, "");
});

test("the closing round has its finale once its result is shown", () => {
  assert.deepEqual(["closing", "revealed"].map((phase) => story({ metres: 30, phase }).line), ["closing", "finale"]);
});

test("the record stands on the track that it belongs to, until it is passed", () => {
  assert.deepEqual([50, 120, 150, 151].map((metres) => story({ metres, record: 150 }).cup), ["to-beat", "to-beat", "to-beat", "beaten"]);
  assert.deepEqual([50, 120, 220].map((metres) => story({ metres, record: 150 }).recordAlong), [null, 0.5, null]);
});

test("a first record is only announced at the end", () => {
  assert.deepEqual([story({ metres: 60 }).cup, story({ metres: 60, phase: "ended" }).cup], ["", "beaten"]);
});
