"""Django's pages and routes, on a few threads that no one kind of visitor can take."""
