"""The fact round: a minute alone with the times tables. `game` gathers it all.

options, questions, rules   playing it
planning                    which questions a child gets
introductions               a first table in pictures, and a later one from landmarks
checks                      the questions and the clock of a timed check
metrics                     which answers are evidence, and how much a child has practised
wording                     what teachers and parents are told
simulated                   the demo's pupils
"""
