"""The notation that players type.

`grammar` tells the rolls in a text from their `reasons`, and `expressions` reads each into a `tree`.
`evaluation` rolls the tree, `formatting` shows how it fell, and `chances` works out its odds.
"""
