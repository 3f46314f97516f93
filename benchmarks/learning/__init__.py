"""Does Multiples find what a child lacks, teach it and entertain? The docs have the results.

table     one game, through the real rules, pacing and metrics, on a simulated clock
pupils    children who lack some facts, and children who learn and forget
levels    whether levels and facts are true
stars     pace, wins, and the time that learning takes
speed     what analysis costs
"""
