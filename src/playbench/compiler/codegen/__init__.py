"""Checks the types of a function, and writes its LLVM text."""
