"""Compiles the rules subset of Python to machine code, through LLVM."""
