"""The part of training that is in the subset: playing games, and learning from them."""
