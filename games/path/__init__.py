"""The child's own path. docs/learning.md gives its rules.

stops      the places on the map: each times table, and each other game
awards     all that a child has earned, stored for good
medals     when a medal is earned
ladder     the robots to beat at each stop
goal       the daily goal, and the week's practice
presents   animals, hats and card backs, and which of them a child uses
parcels    the week's present, which the child chooses from three
earning    hands out the medals, rungs, presents and diploma that are owed
choosing   what the big Play button starts
today      all of that, with what is not yet celebrated, for the home page and the end of a game
changes    the facts that one game has filled in, and those that it leaves for next time
overview   the map and the fact map, as a child sees them
diploma    for gold on all tables
"""
