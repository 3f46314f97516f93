"""The demo: `school` makes its class and weeks, and `simulation` plays one game of them."""
