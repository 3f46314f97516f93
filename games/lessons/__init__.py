"""A class playing together, game after game.

`actions` is what a teacher does, and `arrivals` is what happens when a tablet checks in.
`attendance` says who is here, `plans` and `grouping` decide who sits where, and `dealing` starts
their games. The `dealer` does so between games by itself.

The `bell` keeps a class's screens up to date. Tablets are told their `whereabouts`. The teacher's
pages get `news` of the `wall`, which is read from the `register`.

Whatever changes a lesson locks it first, and its tables after that.
"""
