"""The only code that imports Streamlit: the menu, and the host that shows a board."""

from kernelscope.hosts.streamlit.site import navigate, show

__all__ = ["navigate", "show"]
