"""What the commands and the workbench both call."""
