"""The broker, the hub's link to it, and the conversation with the tables' Pis."""
