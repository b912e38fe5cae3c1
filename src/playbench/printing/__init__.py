"""Components as PDFs, cut files and exports."""
