"""The only code that imports Streamlit: the menu, the formula, and the component that holds a board."""

from kernelscope.hosts.streamlit.site import navigate, server_options, show

__all__ = ["navigate", "server_options", "show"]
