"""From the log to what a teacher is told. It knows games only through their specs.

counting      pure helpers for a game's metrics: whose move it was, rates, intervals
analysis      the two background steps: log to evidence, evidence to figures (run by `tasks`)
history       a child's games on one subject, with the old ones tallied once; `series` lists them
summaries     the stored figures that are made of a history
table_size    working figures out again when a school's tables end elsewhere
backlog       what those steps still have to do, what is stale, and what keeps failing
figures       stored figures, read for one `scope`
dates         figures between a teacher's own dates, made when she asks
standing      the earlier days with which levels are compared
from_records  the same figures without a database, for `analyse`
advice        what to do for each child: the one source for every page; `monday` for a class
fact_maps     which children know which fact
school        every class's totals, for coordinators
levels, positions, reviews, charts, wording   what pages and reports make of the figures
"""
