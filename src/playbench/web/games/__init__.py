"""The games that the server offers."""
