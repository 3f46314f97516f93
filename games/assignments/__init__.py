"""What a class, or some of its pupils, have been set: `models`, `actions` and `sheets`."""
