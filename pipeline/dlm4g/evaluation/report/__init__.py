"""The report shows a run's scores and texts to people, as plain text and as an HTML page."""
