"""What past nights add up to: the season, the ledger and spreadsheets of results."""
