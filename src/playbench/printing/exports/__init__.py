"""Files for plotters, print shops and virtual tabletops."""
