"""The routes and their live views, without a browser where one can be spared."""
