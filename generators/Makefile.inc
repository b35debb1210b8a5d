# Puzzle families and the means to draw from them.
