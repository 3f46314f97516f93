"""Does Multiples with stars find, teach and entertain? docs/learning.md has the results.

table     one game, through the real rules, pacing and metrics, on a simulated clock
pupils    children who lack some facts, and children who learn and forget
__main__  the tables of figures
"""
