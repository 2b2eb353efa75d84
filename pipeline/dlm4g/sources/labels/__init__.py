"""Names, values, dates and units, as a reader writes them."""
