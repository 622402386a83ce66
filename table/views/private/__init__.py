"""What guests start by themselves: nights, their results, and clubs."""
