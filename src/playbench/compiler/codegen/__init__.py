"""Turns typed steps into LLVM text."""
