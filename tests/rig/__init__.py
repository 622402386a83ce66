"""What the tests drive: a real server, socket clients, browsers and a fake clock."""
