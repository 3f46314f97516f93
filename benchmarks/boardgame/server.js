// Multiples for four, with hidden hands, on boardgame.io and its PostgreSQL store.
// Usage: node server.js PORT DATABASE_URL

const { PostgresStore } = require("bgio-postgres");
const { INVALID_MOVE } = require("boardgame.io/core");
const { Server } = require("boardgame.io/server");

const [port, databaseUrl] = process.argv.slice(2);
const MULTIPLE = 7;

function play({ G, playerID }, card) {
  const hand = G.hands[playerID];
  if (!hand.includes(card)) return INVALID_MOVE;
  hand.splice(hand.indexOf(card), 1);
  if ((G.total + card) % MULTIPLE === 0) {
    G.penalties[playerID] += G.pile.length;
    G.pile = [];
    G.total = 0;
  }
  G.pile.push({ seat: Number(playerID), card });
  G.total += card;
}

const multiples = {
  name: "multiples",
  disableUndo: true,
  setup: ({ ctx }) => ({
    hands: ctx.playOrder.map(() => [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]),
    penalties: ctx.playOrder.map(() => 0),
    pile: [],
    total: 0,
  }),
  moves: { play: { move: play, client: false } },
  turn: { maxMoves: 1 },
  endIf: ({ G }) => (G.hands.every((hand) => !hand.length) ? { scores: G.penalties } : undefined),
  playerView: ({ G: { hands, ...open }, playerID }) => ({
    ...open,
    hand: hands[playerID],
    handSizes: hands.map((hand) => hand.length),
  }),
};

const db = new PostgresStore(databaseUrl, { logging: false });
const server = Server({ games: [multiples], db, origins: false });
// It has no option for the address to listen on.
const listen = server.app.listen.bind(server.app);
server.app.listen = (wanted, done) => listen(wanted, "127.0.0.1", done);
server.run(Number(port));
