"""What outlives an evening: a night's results, a club's seasons and a guest's own record.

Nothing here is stored. It is read from the books each time, so a reversal, a ban or an erasure
reaches it all.
"""
