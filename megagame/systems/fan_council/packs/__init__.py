"""A campaign as a workbook: read in, and written out as it stands."""
