"""The games that a class, or some of its pupils, have been set: the model, and its actions."""
