"""The site: settings, routes and the server."""
