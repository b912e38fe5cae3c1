"""The `playbench` command. Each file imports heavy libraries only when its command runs."""
