"""What compiled code needs in order to run: machine code, memory, and functions written in the subset."""
