"""The games, each a Django app in one folder. docs/adding-a-game.md says what a folder holds."""
