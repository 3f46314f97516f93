"""All that is stored about one child.

`export` hands it over, `erasure` removes it, and `merging` makes one record of two or undoes that.
`belongings` says what a merge moves, and `locking` holds a record still meanwhile. `reapplying`
repeats erasures, merges and revocations after a restore.
"""
