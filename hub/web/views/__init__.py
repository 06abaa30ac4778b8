"""What each page is told. Only the host's views may hold birthdays, payments or codes.

A view is a plain function of the hub, and the pages' scripts are checked against its type. A feed makes it again
whenever something that it read has changed. `@derived` on a part only saves making that part each time.
"""
