"""One game at one table, in a lesson or out of it.

`models` holds tables, places and the event log. A change locks a `LoadedTable`, stores it through
`tables`, and publishes a `TableState`, from which each device gets its own snapshot.
`moves` is the path for what pupils send, and `move_queue` lets those that wait share a commit.
`ticker` plays the bots when `pace` says so, and `robots` matches them to a child who is alone.
`questions` keeps up with what a game owes each seat, chosen from what `pinning` took of `learners`.
`circumstances` notes help, aids and reloads until the answer comes.
`sharing` keeps the clocks of children who pass a tablet round.
`presence` notes who is there, by the rule in `seen`.
`relay` carries states between processes and on to `sockets`.
`messages` reads what a browser sends, and `refusals` says why it changed nothing.
`seating` says who sits where, and `wall_counts` keeps a lesson's wall from reading the log.
`homework` says how far children have got with an assignment, and `setting_work` sets one.
`storage` holds a move's written-out SQL, and `export` turns tables into game records.
"""
