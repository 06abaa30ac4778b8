"""What is kept on disk: the log of facts, its backups and migrations, and the pictures of throws."""
