"""The notation that players type.

`grammar` reads text into a `tree`, `evaluation` rolls the tree, and `formatting` shows how it fell.
`chances` gives the odds of the same tree.
"""
