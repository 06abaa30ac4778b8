"""Reads who is coming from a pasted list, a CSV file or a workbook."""
