"""Each case prints its figures, and yields its verdicts on the targets."""
