"""A pupil's pages and sockets.

`home` has the Play button, and `journey` the pages behind it. `lesson` and `columns` are the
other ways in. A game is played on the page in `tables`, over the socket in `consumer`, which
the `watcher` checks up on. `ending` says what the game has changed.
"""
