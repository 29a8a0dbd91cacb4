"""The app's server: a session for each browser tab, and the routes by which the tab reaches it."""
