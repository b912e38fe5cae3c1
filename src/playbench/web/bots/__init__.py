"""The processes in which the bots at the tables think and train."""
