"""Steps games for the adapters, in compiled code where the rules allow it."""
