"""Schools, staff, classes, pupils and signing in. Knows nothing of games.

staff, classes, pupils   each subject's actions, forms, views and routes
access                   who is asking, and what they may reach
models                   all of this app's rows
restore_journal          erasures and revocations, listed outside the database
signals                  how `games` hears of changes here
names, sorting, avatars, ids, fields   small helpers for names and keys
"""
