"""One module for each peer, whose CONTENDER says how to run it."""
