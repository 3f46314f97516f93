"""A class playing together, game after game.

`actions` is what a teacher does. `attendance` says who is here, the `register` who is late, and
`arrivals` seats them. `lineups`, `dividing` and `by_group` decide who sits at which desk, `dealing`
starts their games, and `rounds` their fact rounds. The `dealer` does so between games by itself.
Where a class shares a few tablets one group after another, `turns` seats each group.
`breaks` gives each child a rest first, and `two_tables` shares a tablet between two games.
`today` adds up the games so far, `marks` finds who keeps missing a fact, and `helping` helps them,
with the easier `topics`. The class pushes the `robot` back together.

The `bell` keeps a class's screens up to date. Tablets are told their `whereabouts`. The teacher's
pages get `news` of the `wall`, which is made from one `reading` of the rows. The `board` is the
part of it that the whole class may see.

Whatever changes a lesson locks it first, and its tables after that.
"""
