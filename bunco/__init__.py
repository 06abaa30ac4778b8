"""The game and the wire messages. Nothing here touches a clock, socket, pin, file or picture."""
