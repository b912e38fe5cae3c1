"""The games that are made or opened in the workbench, each in an ordinary folder."""
