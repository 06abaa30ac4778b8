"""What each page is told. Only the host's views may hold birthdays, payments or codes."""
