import assert from "node:assert/strict";
import { test } from "node:test";

import { Line } from "../../schoolgames/static/js/line.js";
import { Connection } from "../../schoolgames/static/js/table/connection.js";
import { fakeTime } from "./fake-time.mjs";

const SNAPSHOT = { type: "snapshot", seq: 1 };

/** A connection in a browser whose sockets and requests are all in the test's hands. */
function connect({ socketsThrow = false, inLesson = false } = {}) {
  const line = { pass: fakeTime(), sockets: [], requests: [], heard: [], online: null, interruptions: 0, unseated: 0 };
  line.respond = (body) => Response.json(body ? { type: "ack", id: body.id } : SNAPSHOT);
  globalThis.location = new URL("http://school.test/tables/1/");
  globalThis.document = globalThis.window = new EventTarget();
  globalThis.fetch = async (url, options) => {
    const body = options.body && JSON.parse(options.body);
    line.requests.push({ url, body });
    return line.respond(body);
  };
  globalThis.WebSocket = class {
    sent = [];
    constructor() {
      if (socketsThrow) throw new Error("The operation is insecure.");
      line.sockets.push(this);
    }
    send = (text) => this.sent.push(JSON.parse(text));
    say = (message) => this.onmessage({ data: JSON.stringify(message) });
    close() {}
  };
  const lesson = { hear: (message) => message.table && line.connection.line.receive(message), dropped: () => line.connection.lostSocket(), askEveryMs: () => 1500, needsNoAsking: () => true };
  const carrier = inLesson ? new Line("/lesson/", lesson) : undefined;
  line.connection = new Connection("token", {
    snapshot: (snapshot) => line.heard.push(snapshot),
    reachable: (online) => (line.online = online),
    interrupted: () => (line.interruptions += 1),
    unseated: () => (line.unseated += 1),
  }, carrier);
  return line;
}

test("a browser that forbids sockets plays by polling", async () => {
  const line = connect({ socketsThrow: true });
  await line.pass(2000);
  assert.equal(line.heard.length, 3);
  assert.equal((await line.connection.send({ type: "move" })).type, "ack");
});

test("a working socket carries moves, and nothing is polled", async () => {
  const line = connect();
  const [socket] = line.sockets;
  socket.say(SNAPSHOT);
  const reply = line.connection.send({ type: "move" });
  socket.say({ type: "ack", id: socket.sent[0].id, snapshot: { ...SNAPSHOT, seq: 2 } });
  await line.pass(3500);
  assert.equal((await reply).type, "ack");
  assert.deepEqual([line.heard.map(({ seq }) => seq), line.requests], [[1, 2], []]);
});

test("a move that the socket swallows is sent again over HTTP under the same id", async () => {
  const line = connect();
  line.sockets[0].say(SNAPSHOT);
  const reply = line.connection.send({ type: "move" });
  await line.pass(3000);
  assert.deepEqual(line.requests, [{ url: "/tables/1/messages/", body: line.sockets[0].sent[0] }]);
  assert.equal((await reply).type, "ack");
});

test("a move is sent until the database is back, and then no more", async () => {
  const line = connect({ socketsThrow: true });
  const working = line.respond;
  const sent = () => line.requests.filter(({ body }) => body).map(({ body }) => body.id);
  line.respond = (body) => Response.json({ type: "refused", reason: "unavailable", id: body?.id }, { status: 503 });
  const reply = line.connection.send({ type: "move" });
  await line.pass(7000);
  assert.equal(line.online, false);
  line.respond = working;
  await line.pass(30000);
  assert.deepEqual([line.online, sent()], [true, Array(4).fill((await reply).id)]);
});

test("a socket that looks open and is dead is replaced when the tablet wakes", async () => {
  const line = connect();
  line.sockets[0].say(SNAPSHOT);
  await line.pass(500);
  document.dispatchEvent(new Event("visibilitychange"));
  await line.pass(4000);
  assert.deepEqual([line.sockets.length, line.interruptions], [2, 1]);
  assert.ok(line.requests.length > 0);
});

test("sockets that never speak are tried ever less often", async () => {
  const line = connect();
  await line.pass(120000);
  assert.ok(line.sockets.length >= 6 && line.sockets.length <= 12, String(line.sockets.length));
  assert.equal(line.online, true);
});

test("a lost network is reported until it is back", async () => {
  const line = connect({ socketsThrow: true });
  const working = line.respond;
  line.respond = () => Promise.reject(new TypeError("Failed to fetch"));
  await line.pass(1000);
  assert.equal(line.online, false);
  line.respond = working;
  await line.pass(1000);
  assert.equal(line.online, true);
});

test("a device that has lost its seat is told once, and falls silent", async () => {
  const line = connect();
  line.sockets[0].say(SNAPSHOT);
  line.connection.send({ type: "move" });
  line.respond = () => new Response("", { status: 404 });
  line.sockets[0].onclose({ code: 4403 });
  await line.pass(60000);
  assert.deepEqual([line.unseated, line.sockets.length, line.requests.length], [1, 1, 1]);
});

test("in a lesson a table uses the lesson's socket, and its own address while that one sleeps", async () => {
  const line = connect({ inLesson: true });
  line.sockets[0].say({ ...SNAPSHOT, table: "1" });
  await line.pass(500);
  const reply = line.connection.send({ type: "move" });
  assert.deepEqual([line.sockets.length, line.sockets[0].sent.length, line.requests], [1, 1, []]);
  document.dispatchEvent(new Event("visibilitychange"));
  await line.pass(4000);
  assert.deepEqual([(await reply).type, line.interruptions], ["ack", 1]);
  assert.ok(line.requests.some(({ url }) => url === "/tables/1/snapshot/"));
});

test("a table that was taken down sends nothing over the socket that the next one uses", async () => {
  const line = connect({ inLesson: true });
  line.sockets[0].say({ ...SNAPSHOT, table: "1" });
  line.connection.line.end();
  line.connection.send({ type: "move" });
  await line.pass(3500);
  assert.deepEqual([line.sockets[0].sent, line.requests], [[], []]);
});
