"""One playtest: what is measured, the findings, and the results."""
