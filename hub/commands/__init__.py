"""What people can ask for. Each command is a function from the night to the facts to add, perhaps none."""
