"""What compiled code needs in order to run: machine code, memory, and answers from Python."""
