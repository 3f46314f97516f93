"""Do the games find what a child lacks, teach it and entertain? The docs have the results.

table     one game or round, through the real rules, pacing and metrics, on a simulated clock
pupils    children who lack some facts, and children who learn and forget
levels    whether levels and facts are true
recall    whether "by heart", help, forgetting and the forecast are
tens      the levels and facts of Tens
jumps     fairness, pace and wins, and the gaps that two games and a round find
"""
