"""What a browser loads besides the page: how it is made small, and how a page names it."""
