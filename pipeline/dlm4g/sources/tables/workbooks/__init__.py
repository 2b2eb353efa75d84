"""What a sheet of an Excel workbook shows, and what it hides."""
