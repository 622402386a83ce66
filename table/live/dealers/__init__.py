"""From the mail of a table, through its Dealer and a commit, to its sockets."""
