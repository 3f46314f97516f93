"""The parts of the week that `test_the_week.py` walks. Each builds on those before it."""
