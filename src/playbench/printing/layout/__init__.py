"""Which components are printed, and where each lies on a sheet."""
