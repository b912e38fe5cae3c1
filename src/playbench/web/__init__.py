"""The table in the browser: the server, its store and its pages."""
