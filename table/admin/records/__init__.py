"""Looking up what happened: hands, the ledger and the pit log."""
