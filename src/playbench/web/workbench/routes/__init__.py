"""The workbench's routes. All but signing in need the owner's key."""
