"""Who is let in while this process is behind."""
