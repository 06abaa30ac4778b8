"""One walk to a file. Each is a function of the file's own name, and joins the tour by being here."""
