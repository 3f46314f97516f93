"""Reads whatever class list a teacher has. docs/class-lists.md says what is right."""
