"""A teacher's pages, with a module for each. They parse, call one action or query, and render."""
